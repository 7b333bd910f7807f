"""Records duels of every kind, and a sample of each packet."""

import random

import chess
import msgspec

from battle.arena.state import Fighter, World
from battle.duel import ABILITY, FIRE, JUMP, SIDES, TACTIC, TICKS_PER_S, Command, Sighting
from battle.pong.state import Court, Paddle
from chess_rules.board import BOARDS
from fpschess.match.duels.practice import practice_capture
from fpschess.match.duels.staging import stage
from fpschess.match.kinds.registry import duel_for
from fpschess.match.options import Options
from fpschess.wiring.arenas import load_arenas
from netcode import packets as p
from tests.releases.traces import Playback, command_of, steps_of

ARENAS = ("board", "courtyard", "keep")
_LONGEST_S = 120


def traces():
    made = {f"classic {arena}": _trace(Options(arena=arena), seed) for seed, arena in enumerate(ARENAS)}
    for kind in chess.PIECE_TYPES:  # each attacks once and defends once, on two different arenas
        pair = kind, kind % len(chess.PIECE_TYPES) + 1
        options = Options(loadout="champions", arena=ARENAS[kind % len(ARENAS)], handicap=(150, 150))
        made[" against ".join(map(chess.piece_name, pair))] = _trace(options, kind, pair)
    made["the ring"] = _trace(Options(arena="keep", handicap=(100, 70)), 0, is_idle=True)
    made["classic pong"] = _trace(Options(duel="pong"), 1)
    made["champions pong"] = _trace(Options(duel="pong", loadout="champions"), 2, (chess.PAWN, chess.QUEEN))
    return made


def _trace(options, seed, pair=(chess.PAWN, chess.PAWN), is_idle=False):
    fen, capture = practice_capture(*pair)
    setup = stage(BOARDS["regicide"](fen), capture, options, load_arenas(), seed).setup
    playback, chance = Playback(duel_for(setup)), random.Random(seed)
    bots = [playback.duel.bot(side, 4, 2 * seed + side) for side in SIDES]
    commands = [[], []]
    for tick in range(_LONGEST_S * TICKS_PER_S):
        fighters = playback.track[-1]
        for side in SIDES:
            wish = bots[side].command(Sighting(fighters[side], fighters[1 - side], playback.world))
            is_lost = is_idle or (tick + 100 * side) % 300 >= 290
            commands[side].append(None if is_lost else steps_of(_with_whims(wish, chance)))
        playback.step([each[-1] and command_of(*each[-1]) for each in commands])
        if playback.winner is not None:
            return {"setup": msgspec.to_builtins(setup), "commands": commands, "computed": playback.summary()}
    raise TimeoutError("the duel does not end")


def _with_whims(command, chance):
    """A bot is too sensible to jump, or to use its ability, in all the places where a person does."""
    extra = sum(button for button in (JUMP, ABILITY, TACTIC) if chance.random() < 0.02)
    return command._replace(buttons=command.buttons | extra)


def defaults():
    """Of the fields of a checkpoint, which a message's schema does not name."""

    def of(state_type):
        return {each.name: each.default for each in msgspec.structs.fields(state_type) if not each.required}

    return {
        "arena": {"world": of(World), "fighter": of(Fighter)},
        "pong": {"world": of(Court), "fighter": of(Paddle)},
    }


def packets():
    pulses = [p.Pulse(1, 0.0, None), p.Pulse(65535, 86400.123456, -9876.5)]
    orders = [
        p.Order(Command.of(0, 0, 0)),
        p.Order(Command.of(0x7F, -3.14159, 2), p.Sight(1000.25, 990, 993, 0.5)),
        p.Order(Command.of(FIRE, 3.1415, -2), p.Sight(996.0, 993, 996, 2.25)),
    ]
    batches = [p.Commands(0, 1, ()), p.Commands(65535, 1000, tuple(orders * (p.MAX_COMMANDS // 3)))]
    batches += [p.Commands(2, 7, (p.Order(Command.of(0xFF7F, 1, 0)), *orders))]  # a tactic and a stick
    batches = [p.unpack_commands(p.pack_commands(each)) for each in batches]
    return {
        "pulses": [{"fields": each, "bytes": p.pack_pulse(each).hex()} for each in pulses],
        "commands": [{"fields": each, "bytes": p.pack_commands(each).hex()} for each in batches],
    }
