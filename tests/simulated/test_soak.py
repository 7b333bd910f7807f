import pytest
from msgspec.structs import replace

from simulator.simulation import Simulation
from simulator.soak import Soak, SoakError


@pytest.mark.parametrize("seed", [1, 3, 4, 5])
def test_a_match_with_outages_and_killed_programs_loses_nothing(seed):
    soak = Soak(seed).run()
    assert soak.simulation.guest.record.outcome == soak.simulation.state.outcome is not None


def test_the_soak_notices_a_host_that_forgets_a_move(monkeypatch):
    restart = Simulation.restart_host
    monkeypatch.setattr(
        Simulation, "restart_host", lambda self, state: restart(self, replace(state, plies=(), duel=None))
    )
    with pytest.raises(SoakError, match="an announced move is gone"):
        [Soak(seed).run() for seed in range(3, 10)]
