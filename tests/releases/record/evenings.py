"""The evenings that are recorded. Each ends as its host leaves, with a game still on."""

from chess_rules.clocks import TimeControl
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.game.scoresheet import board_after
from fpschess.match.kinds.registry import KINDS
from fpschess.match.options import Options
from fpschess.match.party.state import PartyRules
from fpschess.match.state import Company
from fpschess.players.duel_bot import DuelBot
from tests.releases.record.tables import Recording

PASSWORD = "sesäme"
_PAWNS = "4k3/7p/8/3p4/4P3/8/7P/4K3 w - - 0 1"
_PHALANXES = "4k3/8/8/pppppppp/PPPPPPPP/8/8/4K3 w - - 0 1"
_CHESS960 = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1"


def transcripts(stores):
    made = {"friends": _friends(stores), "party": _party(stores), "sea": _sea(stores)}
    _with_a_bot(stores)
    return {name: table.transcript() for name, table in made.items()}


def _friends(stores):
    table = Recording("FRNDS2", Options(), 1, stores)
    host, guest = table.host, table.guest
    table.do(host, m.Lock(PASSWORD))
    table.do(host, m.Admit(True))
    table.arrive("Stranger", "open").is_running = False
    table.arrive("Guest", PASSWORD)
    table.do(guest, m.Introduce("Gäst", 5))
    table.do(guest, m.Assist(True))
    _every_kind(table, host, guest)
    table.arrive("Spectator", PASSWORD, watches=True)
    _chess960(table, host, guest)
    _start(table, Options(duels_only=2, loadout="champions", arena="courtyard", rate=60))
    table.run_until(lambda: guest.view.duel)
    table.do(guest, "/choose rook")
    _fight(table, lambda: table.game.plies)
    hits = _hits(host)
    _fight(table, lambda: _hits(host) > hits)
    return _left(table)


def _every_kind(table, host, guest):
    clock = TimeControl(300, 2)
    _start(table, Options(fen=_PHALANXES, clock=clock, duel="mixed", loadout="champions", handicap=(80, 60)))
    for ply in range(1, len(KINDS) + 1):
        capture = next(board_after(table.game.options, table.game.plies).generate_legal_captures())
        table.do(host if ply % 2 else guest, capture.uci())
        _fight(table, lambda ply=ply: len(table.game.plies) == ply)
    table.do(guest, "/resign")
    table.run(0.5)
    table.do(guest, "/lobby")


def _chess960(table, host, guest):
    _start(table, Options(color="black", fen=_CHESS960, chess960=True, duel="off"))
    for program, line in [
        (guest, "O-O"),
        (host, "h6"),
        (host, "/takeback"),
        (guest, "/accept"),
        (host, "h5"),
        (guest, "/abort"),  # refused: too late
        (host, "/draw"),
        (guest, "/decline"),
        (table.people["Spectator"], "/say Boo"),
        (guest, "/pause"),
        (host, "/accept"),
        (guest, "/continue"),
    ]:
        table.do(program, line)
    table.run_until(lambda: not table.game.pause)
    table.run(0.3)
    for turn in (table.disconnect, table.connect):
        turn(guest)
        table.run(0.6)
    table.do(guest, "/draw")
    table.do(host, "/accept")
    table.do(guest, m.Propose("rematch", (70, 120)))
    table.do(host, "/accept")
    table.do(host, "/abort")
    table.do(host, "/lobby")


def _party(stores):
    """A round robin of three teams to its end. Then a knockout, into the duel after a drawn game."""
    options = Options(fen=_PAWNS, duel="quick-draw")
    table = Recording("PARTY2", options, 2, stores, party=PartyRules("round-robin", has_teams=True))
    host, guest = table.host, table.guest
    for name in ("Guest", "Zoë", "Third", "Fourth"):
        table.arrive(name)
    table.do(host, m.Swap(host.view.me, guest.view.me))
    table.do(host, "/start")
    table.do(guest, "/team Take it")
    white, black = _next_game(table)
    table.do(guest, m.Draw(0, (m.Shape(28, 35, 1),)))
    table.do(white, "exd5")
    _fight(table, lambda: white.view.game.plies)
    table.do(black, "/resign")
    _drawn(table)
    _next_game(table)
    table.do(host, "/result 1 0-1")
    table.do(host, "/lobby")
    table.do(host, m.Arrange(PartyRules("knockout", boards=2, has_teams=True)))
    table.do(host, "/start")
    table.arrive("Spectator", watches=True)
    _drawn(table)
    white, _ = _next_game(table)
    _fight(table, lambda: white.view.turn_duel and white.view.turn_duel.world.state.rounds)
    return _left(table)


def _next_game(table):
    """Returns those who move for White and for Black."""
    room = table.referee.room
    table.run_until(lambda: room.party.boards and not room.party.boards[0].game)
    table.run(0.2)
    fixture, programs = room.party.boards[0], {each.view.me: each for each in table.people.values()}
    for member in fixture.unready:
        table.do(programs[member], m.Begin(fixture.number))
    return [programs[each.mover] for each in fixture.lineups]


def _drawn(table):
    white, black = _next_game(table)
    table.do(white, "h3")
    table.do(white, "/draw")
    table.do(black, "/accept")


def _sea(stores):
    """Its stored state has secrets: the fleets."""
    table = Recording("SEASEA", Options(), 3, stores)
    guest = table.arrive("Guest")
    _start(table, Options(fen=_PAWNS, clock=None, duel="sea-battle"))
    table.do(table.host, "exd5")
    _fight(table, lambda: guest.view.turn_duel and len(guest.view.turn_duel.world.state.shells) >= 6)
    return _left(table)


def _with_a_bot(stores):
    """Only for the host's store."""
    table = Recording("ALONE2", Options(), 4, stores, company=Company("bot", 2, 4))
    table.arrive("Guest")
    _start(table, Options(rules="regicide"))
    table.do(table.host, "e4")
    _left(table)


def _start(table, options):
    table.do(table.host, m.Configure(options))
    table.do(table.guest, m.Ready(table.room.revision))
    table.do(table.host, m.Start())


def _fight(table, is_done):
    """The guest is much the better, which keeps a duel short."""
    for seed, program in enumerate(table.people.values()):
        program.players = [DuelBot(5 if program is table.guest else 1, seed)]
    table.run_until(is_done, limit_s=300)
    for program in table.people.values():
        program.players = []
    table.run(0.3)


def _hits(program):
    return sum(isinstance(each, e.Hit) for each in program.events)


def _left(table):
    table.do(table.host, m.Leave())
    return table
