"""Real programs: a host that was itself cut off claims no win."""

import signal
import time

import pytest

from tests.support.needs import posix_only
from tests.support.network.coturn import config, coturn, free_port
from tests.support.programs import play, started


def assert_excused(host):
    """The referee refuses a claim once there is no countdown, as the simulated tests show."""
    host.wait_until(
        lambda: (
            any(each["grace_s"] is None for each in host.named("paused"))
            or any("not to blame" in each["text"] for each in host.named("notice"))
        ),
        "end to the countdown",
        timeout_s=25,
    )


@pytest.fixture
def wired(run, lab):
    """A game over a cable. The host has a second adapter, which leads elsewhere."""
    here, there, elsewhere = lab.machine(), lab.machine(), lab.machine()
    address, _ = lab.cable(here, there, "eth0")
    lab.cable(here, elsewhere, "wlan0")
    white = run("host", "--headless", folder="host", on=here)
    white.wait_for("listening")
    white, black = started(white, run("join", address, "--headless", folder="guest", on=there))
    play(white, black, "e4")
    return white, black, here, there, address


def test_a_host_whose_cable_is_out_for_40_s_waits_and_its_guest_gets_back_in(wired, run):
    white, _, _, there, address = wired
    there.run("ip", "link", "set", "eth0", "down")  # the host keeps its address, and loses the carrier
    time.sleep(40)
    there.run("ip", "link", "set", "eth0", "up")
    assert white.named("over") == []
    run("join", address, "--headless", folder="guest", on=there).type("e5")
    assert white.wait_for("move", 2)["san"] == "e5"


def test_a_host_that_loses_its_address_is_not_saved_by_a_second_adapter(wired):
    white, _, here, _, address = wired
    here.run("ip", "address", "delete", f"{address}/24", "dev", "eth0")
    assert_excused(white)


def test_a_host_whose_turn_server_is_down(host, join, tmp_path):
    port = free_port()
    (path := tmp_path / "turn.json").write_text(config(f"turn:127.0.0.1:{port}"))
    with coturn(tmp_path, port=port, tls_port=free_port()):
        white = host("--turn-config", path)
        started(white, join(white.address))
    assert_excused(white)


@posix_only
def test_a_host_that_slept_while_its_guest_gave_up(host, join):
    white = host()
    white, black = started(white, join(white.address))
    white.process.send_signal(signal.SIGSTOP)
    black.wait_for("paused")
    black.kill()
    time.sleep(1)
    white.process.send_signal(signal.SIGCONT)
    assert_excused(white)
