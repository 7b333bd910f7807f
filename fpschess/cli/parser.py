"""The commands and their flags. These names are public: add to them, and never change one."""

import argparse
from collections.abc import Callable
from typing import get_args

from assets.files import arena_names
from chess_rules.board import Rules
from chess_rules.search import STRENGTHS
from fpschess import __version__
from fpschess.cli import values
from fpschess.match.options import COLORS, MAX_DUELS_ONLY, DuelKind, Loadout
from fpschess.match.party.formats.registry import FORMATS
from fpschess.match.party.state import MAX_BOARDS, MAX_GAMES, MAX_PLAYERS
from netcode.schedule import Rate

_DATA_DIR_HELP = "keep settings and games here (also FPSCHESS_DATA_DIR)"


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fpschess",
        description="Chess in which every capture is a duel. With no command, it opens the menu.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"fpschess {__version__}")
    parser.add_argument("--data-dir", metavar="DIR", help=_DATA_DIR_HELP)
    _add_playing(parser, is_menu=True)
    parser.set_defaults(public_stun=False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        # Unset flags are left out, so that one given before the command is not lost.
        command = commands.add_parser(
            name, help=summary, description=summary, argument_default=argparse.SUPPRESS, allow_abbrev=False
        )
        command.add_argument("--data-dir", metavar="DIR", help=_DATA_DIR_HELP)
        return command

    host = add("host", "host a game, or a party")
    host.add_argument(
        "--port", type=values.port, default=None, help="default 8080, or the next free one; 0 takes any"
    )
    _add_resume(host)
    host.add_argument("--spectators", action="store_true", default=False, help="let up to 8 people watch")
    host.add_argument(
        "--share", action="store_true", default=False, help="let a friend's browser download this game"
    )
    _add_admission(host, "print an invite, and read the guest's reply")
    _add_party(host)
    _add_match_options(host)
    _add_playing(host)

    join = add("join", "join a game, or take your seat at it back")
    join.add_argument(
        "target",
        type=values.target,
        nargs="?",
        default=None,
        metavar="ADDRESS|CODE",
        help="as the host's screen shows it",
    )
    join.add_argument(
        "--paired", choices=COLORS, default=None, help=argparse.SUPPRESS
    )  # the second half of `pair`
    join.add_argument("--watch", action="store_true", default=False, help="as a spectator")
    join.add_argument("--tv", action="store_true", default=False, help="as a big screen that needs no input")
    _add_admission(join, "read the host's invite, and print a reply")
    _add_playing(join)

    pair = add("pair", "play both sides in two windows here; with --headless, watch two bots")
    _add_match_options(pair)
    _add_playing(pair)

    _add_local_games(add)
    _add_tools(add)
    _add_clip(add("clip", "film one duel, or a game's highlights, as MP4 or GIF"))
    return parser


def _add_local_games(add: Callable[[str, str], argparse.ArgumentParser]) -> None:
    solo = add("solo", "play against a bot")
    solo.add_argument("--level", type=int, choices=list(STRENGTHS), metavar="N", help="1 to 5 (default 3)")
    solo.add_argument("--aim", type=int, choices=list(STRENGTHS), metavar="N", help="another level for duels")
    couch = add("couch", "two players at one computer")
    couch.add_argument("--other-name", default="", metavar="NAME", help="the second player's")
    for command in (solo, couch):
        _add_resume(command)
        _add_match_options(command)
        _add_playing(command)


def _add_party(parser: argparse.ArgumentParser) -> None:
    group, formats = parser.add_argument_group("party"), [each for each in FORMATS if each != "one-game"]
    group.add_argument("--party", type=str.lower, choices=formats, help=f"for up to {MAX_PLAYERS} players")
    group.add_argument(
        "--teams", action="store_true", help="one moves, one fights; without --party, a single game"
    )
    group.add_argument("--sit-out", action="store_true", help="the host does not play")
    for flag, least, most, summary in (
        ("--boards", 1, MAX_BOARDS, "games at once (default 1)"),
        ("--players", 2, MAX_PLAYERS, "headless, start once so many are there (default 2, or 4 with teams)"),
        ("--games", 1, MAX_GAMES, "end winner-stays after so many"),
        ("--streak", 1, MAX_GAMES, "in winner-stays, leave the board after so many wins"),
        ("--bots", 0, MAX_PLAYERS, "fill so many places with bots"),
    ):
        group.add_argument(flag, type=values.count(least, most), metavar="N", help=summary)


def _add_resume(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--resume", nargs="?", const="", default=None, metavar="ID", help="go on with a stored game or party"
    )


def _add_tools(add: Callable[[str, str], argparse.ArgumentParser]) -> None:
    discover = add("discover", "list the games on this network")
    _add_network(discover, has_turn=False)
    discover.add_argument("--json", action="store_true", default=False)

    doctor = add("doctor", "check graphics, sound, network and TURN, and say how to mend what fails")
    doctor.add_argument(
        "target", type=values.target, nargs="?", default=None, metavar="ADDRESS|CODE", help="a host to try"
    )
    _add_network(doctor)

    history = add("history", "list the stored games, newest first")
    history.add_argument("--parties", action="store_true", default=False, help="with their standings")
    history.add_argument("--json", action="store_true", default=False)

    export = add("export", "write a stored game as PGN, or with its duels as FILE.fpschess")
    export.add_argument("id", metavar="ID", help="as `history` lists it; its first characters are enough")
    export.add_argument("file", metavar="FILE", nargs="?", default=None, help="default: standard output")
    export.add_argument("--force", action="store_true", default=False, help="replace FILE if it exists")

    replay = add("replay", "watch a stored game, an .fpschess file or a PGN file")
    replay.add_argument("source", metavar="FILE|ID")
    replay.add_argument(
        "--json", action="store_true", default=False, help="no window: one line for each game"
    )

    review = add("review", "judge the moves of a PGN file or a stored game, and weigh them against its duels")
    review.add_argument("source", metavar="FILE|ID")
    review.add_argument(
        "--engine",
        default=None,
        metavar="PATH",
        help="a UCI engine, or `own` for the game's search (default: stockfish, if it is on the path)",
    )
    review.add_argument("--json", action="store_true", default=False, help="one line for each game")


def _add_clip(clip: argparse.ArgumentParser) -> None:
    clip.add_argument("source", metavar="FILE|ID")
    clip.add_argument(
        "ply", type=values.ply, metavar="PLY", help="as `replay --json` lists it; or the word highlights"
    )
    clip.add_argument("file", metavar="OUT.mp4|OUT.gif")
    clip.add_argument(
        "--camera",
        type=str.lower,
        choices=["winner", "following", "attacker", "defender"],
        default="winner",
        help="whose eyes, or the spectators' camera (default winner)",
    )
    clip.add_argument("--force", action="store_true", default=False, help="replace OUT if it exists")


def _add_admission(parser: argparse.ArgumentParser, invite_help: str) -> None:
    parser.add_argument("--password", default="", metavar="P", help="what a guest must know")
    parser.add_argument(
        "--invite", action="store_true", default=False, help=f"across networks: {invite_help}"
    )
    parser.add_argument(
        "--public-stun", action="store_true", help="with no TURN configuration, ask Google's STUN servers"
    )


def _add_network(parser: "argparse._ActionsContainer", has_turn: bool = True) -> None:
    parser.add_argument(
        "--bind", type=values.bind_address, metavar="ADDRESS", help="use only this address of this computer"
    )
    if has_turn:
        parser.add_argument(
            "--turn-config", metavar="FILE", help="STUN and TURN servers (also FPSCHESS_TURN_CONFIG)"
        )


def _add_playing(parser: argparse.ArgumentParser, is_menu: bool = False) -> None:
    group = parser.add_argument_group("playing")
    group.add_argument("--name", help="what the other player sees")
    _add_network(group)
    group.add_argument(
        "--seed", type=int, metavar="N", help="makes the bot's choices and whatever is random repeatable"
    )
    group.add_argument(
        "--bot",
        type=int,
        choices=list(STRENGTHS),
        metavar="LEVEL",
        help="a bot of level 1 to 5 plays this seat",
    )
    group.add_argument(
        "--events", action="store_true", help="print one JSON object a line for all that happens"
    )
    group.add_argument(
        "--headless",
        action="store_true",
        help=argparse.SUPPRESS if is_menu else "no window: play in this terminal",
    )


def _add_match_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("match options")
    group.add_argument(
        "--color", type=str.lower, choices=[*COLORS, "random"], help="the host's (default white)"
    )
    start = group.add_mutually_exclusive_group()
    start.add_argument("--fen", help="the position to start from")
    start.add_argument(
        "--chess960", type=values.chess960, metavar="N|random", help="that starting position, from 0 to 959"
    )
    start.add_argument(
        "--duels-only",
        type=values.count(1, MAX_DUELS_ONLY),
        metavar="N",
        help="no chess: the first to win N duels wins",
    )
    group.add_argument(
        "--clock", type=values.clock, metavar="10+0|off", help="minutes each, plus seconds a move"
    )
    group.add_argument("--rules", type=str.lower, choices=get_args(Rules))
    group.add_argument("--duel", type=str.lower, choices=get_args(DuelKind), help="off is plain chess")
    group.add_argument("--mix", type=values.kinds, metavar="KIND,KIND", help="for --duel mixed (default all)")
    group.add_argument("--loadout", type=str.lower, choices=get_args(Loadout))
    group.add_argument("--arena", type=str.lower, choices=arena_names())
    group.add_argument("--rate", type=int, choices=get_args(Rate), help="duel updates a second (default 20)")
    group.add_argument(
        "--aim-assist",
        action=argparse.BooleanOptionalAction,
        help="let a pad's aim slow over the enemy (default)",
    )
    group.add_argument("--handicap", type=values.handicap, metavar="WHITE:BLACK", help="percent of strength")
