"""The commands that play: each says which table to open, and `_play` attends it in a window or a terminal."""

import contextlib
import random
from argparse import Namespace
from collections.abc import Iterator

from msgspec.structs import replace

from fpschess.cli import console
from fpschess.cli.interrupts import stopping_in_order
from fpschess.cli.narration import Narrator
from fpschess.cli.partner import Partner
from fpschess.cli.plans import options_of, players_of, rules_of, stored_game
from fpschess.cli.printer import Printer
from fpschess.cli.terminal import Terminal
from fpschess.failure import UsageError
from fpschess.match.events import Event, Notice
from fpschess.match.kinds.registry import COUCH_KINDS
from fpschess.match.options import COLORS, Color, Options, opposite
from fpschess.match.record import Record
from fpschess.match.state import Company
from fpschess.packaged import Package
from fpschess.players.duel_bot import DuelBot
from fpschess.players.unattended import Unattended
from fpschess.store.folders import Folders
from fpschess.store.settings_file import SettingsFile
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.host.hosting import HostPlan
from fpschess.wiring.launcher import Launcher, Plan
from fpschess.wiring.local import LocalPlan
from signaling.interfaces import LOOPBACK

USUAL_LEVEL = 3


def menu(call: Namespace, folders: Folders) -> int:
    if call.headless:
        raise UsageError(
            "--headless needs a command: host, join, pair, solo or couch. Try `fpschess pair --headless`."
        )
    return _play(call, folders, None)


def host(call: Namespace, folders: Folders) -> int:
    if call.share and not Package.running():
        raise UsageError("Only a packaged game can give itself away. `python3 run.py package` builds one.")
    game = options_of(call, Options()) if call.resume is None else stored_game(call, folders)
    if isinstance(game, Record) and game.company:
        return _play(call, folders, LocalPlan(game, game.company))
    call.invite |= not isinstance(game, Options) and game.by_invite
    plan = HostPlan(
        game,
        call.port,
        call.password,
        call.invite,
        admits_spectators=call.spectators,
        shares=call.share,
        party=rules_of(call),
        bots=(call.bot or USUAL_LEVEL,) * getattr(call, "bots", 0),
    )
    return _play(call, folders, plan)


def join(call: Namespace, folders: Folders) -> int:
    if call.invite == bool(call.target):
        raise UsageError("Say where the game is: give its address or its code, or else --invite.")
    if call.tv and call.invite:
        raise UsageError("A TV must find its host again by itself, so it needs an address or a code.")
    call.watch |= call.tv
    if call.watch and call.bot:
        raise UsageError("A spectator has no use for a bot.")
    awaits_host = not (call.paired or (call.watch and call.headless))
    plan = JoinPlan(
        call.target or "invite",
        password=call.password,
        watches=call.watch,
        awaits_host=awaits_host,
        is_tv=call.tv,
    )
    return _play(call, folders, plan, call.paired)


def pair(call: Namespace, folders: Folders) -> int:
    options = options_of(call, Options(clock=None))
    color = random.Random(call.seed).choice(COLORS) if options.color == "random" else options.color
    call.bind, call.bot = LOOPBACK, call.bot or (USUAL_LEVEL if call.headless else None)
    with contextlib.closing(Partner(call, folders, opposite(color))) as partner:
        return _play(
            call,
            folders,
            HostPlan(replace(options, color=color), port=0, is_advertised=False),
            color,
            partner,
        )


def solo(call: Namespace, folders: Folders) -> int:
    level = getattr(call, "level", USUAL_LEVEL)
    game = options_of(call, Options()) if call.resume is None else _local_game(call, folders, "bot")
    company = isinstance(game, Record) and game.company
    return _play(
        call, folders, LocalPlan(game, company or Company("bot", level, getattr(call, "aim", level)))
    )


def couch(call: Namespace, folders: Folders) -> int:
    usual = Options(duel=COUCH_KINDS[0], mix=COUCH_KINDS)
    game = options_of(call, usual) if call.resume is None else _local_game(call, folders, "couch")
    return _play(call, folders, LocalPlan(game, Company("couch"), ("", call.other_name)))


def _local_game(call: Namespace, folders: Folders, company: str) -> Record:
    stored = stored_game(call, folders, company)
    assert isinstance(stored, Record), "a party has no company"
    return stored


def _play(
    call: Namespace,
    folders: Folders,
    plan: Plan | None,
    paired: Color | None = None,
    partner: Partner | None = None,
) -> int:
    if call.headless and console.is_missing():
        raise UsageError(console.NO_CONSOLE)
    if not call.headless:
        from fpschess.cli.windowed import run_window  # pygame is not needed, or wanted, without one
    with stopping_in_order(), _launcher(call, folders, paired) as (launcher, printer, warnings):
        launcher.listeners += [partner.hear] if partner else []
        if plan is None or not call.headless:
            return run_window(launcher, plan, warnings, paired, partner)
        if not call.events:
            launcher.listeners.append(Narrator(printer.line, takes_moves=not call.bot).hear)
        table = launcher.open(plan)
        is_handing_over = (
            isinstance(plan, HostPlan) and not isinstance(plan.game, Options) and plan.game.is_owed
        )
        Terminal(launcher, table, None if call.events or paired else printer.line, is_handing_over).attend(
            partner.check if partner else lambda: None
        )
        return 0


@contextlib.contextmanager
def _launcher(
    call: Namespace, folders: Folders, paired: Color | None
) -> Iterator[tuple[Launcher, Printer, list[str]]]:
    warnings: list[str] = []
    settings = SettingsFile(folders.settings, warnings.append)
    for warning in warnings:
        console.warn(warning)
    launcher = Launcher(
        folders,
        settings,
        call.name,
        call.seed,
        call.bind,
        call.bot,
        call.headless,
        call.turn_config,
        call.public_stun,
        players_of(call),
    )
    if paired:
        launcher.name = call.name or (
            f"{paired.title()} bot" if call.bot else ("Left window" if paired == "white" else "Right window")
        )
        if not call.bot:
            launcher.stand_in = DuelBot(USUAL_LEVEL - 1, call.seed or 0)
            launcher.players += [Unattended(claims=False), launcher.stand_in]
    with contextlib.closing(Printer()) as printer, contextlib.closing(launcher):
        launcher.listeners += [_warn_of_notice, printer.event] if call.events else [_warn_of_notice]
        yield launcher, printer, warnings


def _warn_of_notice(event: Event) -> None:
    if isinstance(event, Notice):
        console.warn(event.text)
