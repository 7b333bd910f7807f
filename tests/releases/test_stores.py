"""The data folders that release 0.2.0 left on a host's and a guest's disk, and a file that it saved."""

import pytest
from msgspec.structs import replace

from fpschess.match import messages as m
from fpschess.match.options import Options
from fpschess.match.recording.packed import Fight
from fpschess.match.state import HOST
from fpschess.players.duel_bot import DuelBot
from fpschess.wiring.host.refereeing import continued
from simulator.simulation import PERFECT, Simulation
from tests.releases import readings
from tests.releases.fixtures import ROOMS, load, load_folder, path_of
from tests.releases.shapes import cut_to
from tests.support.tables import say

READINGS = load("readings", ROOMS)
KINDS = {"arena", "pong", "four-in-a-row", "sea-battle", "quick-draw", "memory", "mate-race"}


@pytest.fixture
def host_store(tmp_path):
    with readings.opened(load_folder("host", ROOMS, tmp_path / "host"), pytest.fail) as store:
        yield store


@pytest.fixture
def guest_store(tmp_path):
    with readings.opened(load_folder("guest", ROOMS, tmp_path / "guest"), pytest.fail) as store:
        yield store


def came_back(simulation, secret, record=None):
    program = simulation.add_program("Guest", PERFECT)
    program.seat.secret, program.seat.record = secret, record
    simulation.connect(program)
    simulation.run(0.3)
    return program


@pytest.mark.parametrize("role", ["host", "guest"])
def test_a_data_folder_opens_whole_and_is_saved_again_without_loss(request, role):
    store, expected = request.getfixturevalue(f"{role}_store"), READINGS[role]
    assert cut_to(readings.of_store(store), expected) == expected
    assert {each["kind"] for game in expected["games"] for each in game["recordings"]} == KINDS

    for record in (each for game in store.games.history() for each in store.games.copies(game.id)):
        store.games.save(record)
    assert cut_to(readings.of_store(store), expected) == expected


def test_a_games_file_opens_whole():
    expected = READINGS["file"]
    assert cut_to(readings.of_file(path_of("game.fpschess", ROOMS)), expected) == expected
    assert {each["kind"] for each in expected["recordings"]} == KINDS


@pytest.mark.parametrize("code", ["FRNDS2", "SEASEA"])
def test_an_unfinished_duel_goes_on_and_its_recording_begins_with_the_old_footage(
    host_store, guest_store, code
):
    record, simulation, fights = host_store.games.latest_in(code, "host"), Simulation(Options()), []
    footage = host_store.recordings.unfinished(record.game)
    simulation.on_outbox = lambda outbox: fights.extend(e for e in outbox.to_record if isinstance(e, Fight))
    simulation.restart_host(record)
    simulation.referee.recorder.recall(record.game, [], list(footage))
    guest = came_back(
        simulation, guest_store.games.secret_at(code), guest_store.games.latest_in(code, "guest")
    )
    assert (guest.view.color, guest.view.game.plies) == ("black", record.game.plies)
    assert guest.view.game.duel.checkpoint == record.game.duel.checkpoint
    if guest.view.turn_duel:
        assert guest.view.turn_duel.world.state.shells == footage[-1].seen.shells != ()

    simulation.host.players, guest.players = [DuelBot(5, 1)], [DuelBot(5, 2)]
    simulation.run_until(lambda: len(guest.view.game.plies) > len(record.game.plies))
    assert fights[0].ticks[: len(footage)] == footage != []


def test_a_host_whose_disk_lost_a_move_believes_the_seal_on_the_guests_copy(host_store, guest_store):
    own, copy = host_store.games.latest_in("FRNDS2", "host"), guest_store.games.latest_in("FRNDS2", "guest")
    simulation = Simulation(Options())
    simulation.restart_host(replace(own, game=replace(own.game, plies=(), duel=None)))
    came_back(simulation, guest_store.games.secret_at("FRNDS2"), copy)
    assert simulation.game.plies == own.game.plies != ()


def test_the_unfinished_party_goes_on_from_its_duel(host_store):
    (record,), simulation = host_store.games.open_parties("host"), Simulation(Options())
    simulation.restart_host(continued(record, "", host_store.games))
    (fixture,) = record.party.boards
    guests = [came_back(simulation, record.secrets[each]) for each in fixture.members - {HOST}]
    programs = [*guests, simulation.host] if HOST in fixture.members else guests
    assert [each.view.game.id for each in programs] == [fixture.game] * 3
    assert programs[0].view.game.duel.state["rounds"]

    say(simulation, programs[0], m.Continue())
    for seed, program in enumerate(programs):
        program.players = [DuelBot(5, seed)]
    simulation.run_until(lambda: len(programs[0].view.party.results) > len(record.party.results))
    drawn, decider = programs[0].view.party.results
    assert (drawn, decider.game) == (record.party.results[0], fixture.game)
    assert decider.winner in fixture.entrants
