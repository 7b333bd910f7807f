import sys
from types import SimpleNamespace

from benchmarks.harness.seats import launcher_in
from fpschess.wiring.table import Whereabouts
from signaling.interfaces import Interface
from signaling.remedies import first_hosting_warning


def hosting_at(address):
    return SimpleNamespace(whereabouts=Whereabouts((Interface(address, "eth0"),), 47123, "K7QX2M", ""))


def test_the_firewall_warning_comes_once_on_a_real_network_and_names_the_real_port(tmp_path):
    with launcher_in(tmp_path) as (launcher, _):
        warnings = [
            launcher.firewall_warning(hosting_at(each)) for each in ("127.0.0.1", "10.0.0.2", "10.0.0.2")
        ]
    assert warnings == ["", first_hosting_warning(47123, sys.platform), ""]
    assert "TCP port 47123" in first_hosting_warning(47123, "linux")
