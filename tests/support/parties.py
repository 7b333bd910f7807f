"""Shorthand for parties: as bare values, and on the simulated network."""

from msgspec.structs import replace

from fpschess.match import messages as m
from fpschess.match.party import calls
from fpschess.match.party.state import Contestant, Entrant, Party, PartyRules, Ratings
from fpschess.match.state import Lineup
from fpschess.players.unattended import Unattended
from simulator.duels import PAWNS
from simulator.network import Conditions
from simulator.simulation import Simulation
from tests.support.tables import OPEN_FIELD, arrived, say

NAMES = "ABCDEFGH"


def running(format, players, **rules):
    """Each member's id is its entrant's, and its name the letter at that place."""
    party = Party("party", PartyRules(format, **rules), "running", founders=players)
    for _ in range(players):
        party = with_latecomer(party)
    return called(party)


def with_latecomer(party):
    member = len(party.entrants)
    party = party.with_contestant(Contestant(member, NAMES[member], 0, Ratings(), Ratings()))
    return replace(party, entrants=(*party.entrants, Entrant(Lineup(member, member), len(party.results))))


def called(party, away=""):
    return calls.with_calls(party, {each.id for each in party.contestants if each.name not in away}, 0.0)


def on_boards(party):
    return ["".join(map(party.name, each.entrants)) for each in party.boards]


def after(party, *results, away=""):
    """Each is the winner's name, or `=` and the name of one who drew."""
    for result in results:
        fixture = party.fixture_of(member := NAMES.index(result[-1]))
        score = "1/2-1/2" if result[0] == "=" else "1-0" if fixture.entrants[0] == member else "0-1"
        party = called(calls.decided(party, replace(fixture, game=f"game{fixture.number}"), score), away)
    return party


def gathered(guests, format="winner-stays", options=PAWNS, **rules):
    """The host sits out, and the guests' ids count from 1."""
    rules = PartyRules(format, host_plays=False, **rules)
    simulation = Simulation(options, Conditions(0.04), arenas=OPEN_FIELD, party=rules)
    simulation.run(0.3)
    return simulation, [simulation.guest, *(arrived(simulation, "Guest") for _ in range(guests - 1))]


def begun(guests, format="winner-stays", options=PAWNS, **rules):
    """Returns the players board by board, White first, and a mover before its fighter. Then the idle."""
    simulation, players = gathered(guests, format, options, **rules)
    for program in players:
        program.players = [Unattended(claims=False)]
    say(simulation, simulation.host, m.Start(), 0.6)
    for program in players:
        program.players = []
    order = [one for each in party_of(simulation).boards for lineup in each.lineups for one in lineup]
    return simulation, sorted(players, key=lambda each: [*order, each.view.me].index(each.view.me))


def party_of(simulation):
    return simulation.referee.room.party
