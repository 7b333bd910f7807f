"""Discovery, invites and TURN, between machines that the tests make."""

import json
import socket
import subprocess
import textwrap

import pytest

from tests.support.network.coturn import PASSWORD, config, coturn, free_port
from tests.support.window.desktop import eventually


def call(machine, *arguments):
    return subprocess.run(
        [*machine.launch, *arguments], capture_output=True, text=True, timeout=60, check=False
    )


def play_to_mate(white, black):
    black.wait_for("started")
    for index, move in enumerate(["f3", "e5", "g4", "Qh4"]):
        (white, black)[index % 2].type(move)
        for program in (white, black):
            program.wait_for("move", index + 1)
    assert (white.finish(), black.finish()) == (0, 0)


def exchange(white, black, invite=1, reply=1):
    """Passes the two texts as a chat would: wrapped, and quoted."""
    for sender, receiver, event, count in (
        (white, black, "invite", invite),
        (black, white, "invite_reply", reply),
    ):
        text = sender.wait_for(event, count)["text"]
        assert len(text) < 700
        receiver.type("\n".join(f"> {line}" for line in textwrap.wrap(f'"{text}"', 60)))


def test_a_host_with_very_many_addresses_is_found_at_the_one_that_can_be_reached(run, lab):
    here, there = lab.machine(), lab.machine()
    address, _ = lab.cable(here, there, "wlan0")
    here.run("ip", "link", "add", "vpn0", "type", "veth", "peer", "name", "vpn1")
    here.run("ip", "link", "set", "vpn0", "up")
    here.run(
        "ip", "-batch", "-", input="".join(f"address add 10.{n}.0.1/24 dev vpn0\n" for n in range(150, 250))
    )
    assert len(run("host", "--headless", folder="host", on=here).wait_for("listening")["addresses"]) == 101
    for _ in range(3):  # the order in which they are heard is chance
        assert [game["address"] for game in json.loads(call(there, "discover", "--json").stdout)] == [address]


def test_a_game_is_found_joined_by_its_code_and_gone_once_its_host_has_crashed(run, lab):
    here, there, elsewhere = lab.machine(), lab.machine(), lab.machine()
    lab.cable(here, elsewhere, "eth0")  # an adapter that the guest cannot reach
    address, _ = lab.cable(here, there, "wlan0")
    white = run("host", "--headless", "--name", "Ho\x1bst", folder="host", on=here)
    code = white.wait_for("listening")["code"]
    assert json.loads(call(there, "discover", "--json").stdout) == [
        {"name": "Host", "code": code, "address": address, "port": 8080}
    ]
    black = run("join", f"{code[:3]} {code[3:]}".lower(), "--headless", folder="guest", on=there)
    assert black.wait_for("connected")["peer"] == "Host"
    black.wait_for("started")
    eventually(lambda: "firewall" in white.errors, "the first host's warning")
    white.kill()
    assert json.loads(call(there, "discover", "--json").stdout) == []
    lost = call(there, "join", code, "--headless")
    assert (lost.returncode, "No game with the code" in lost.stderr) == (1, True)
    again = run("host", "--headless", "--resume", folder="host", on=here)
    again.wait_for("resumed")
    assert again.errors == ""  # the warning was for the first time


@pytest.fixture
def apart(lab, tmp_path):
    """Two machines with no route to each other, each on a network with the relay."""
    here, relay, there = lab.machine(), lab.machine(), lab.machine()
    relay.run("sh", "-c", "echo 0 >/proc/sys/net/ipv4/ip_forward")
    addresses = [lab.cable(relay, each)[0] for each in (here, there)]
    with coturn(tmp_path, addresses, machine=relay) as certificate:
        yield list(zip((here, there), addresses, strict=True)), certificate


def start_apart(run, apart, urls, which=(0, 1), **more):
    (machines, certificate), programs = apart, []
    for index in which:
        (machine, relay), command = machines[index], ("host", "join")[index]
        environment = {
            "FPSCHESS_TURN_CONFIG": config(*(url.format(relay) for url in urls), **more),
            "SSL_CERT_FILE": str(certificate),
        }
        programs.append(
            run(
                command,
                "--invite",
                "--headless",
                folder=command,
                on=machine,
                environment=environment,
            )
        )
    return programs


@pytest.mark.parametrize(
    ("urls", "rule"),
    [
        (["turn:{}"], None),
        (["turn:{}?transport=udp", "turn:{}?transport=tcp"], "meta l4proto udp drop"),
        (
            ["turn:{}?transport=udp", "turn:{}?transport=tcp", "turns:{}"],
            "tcp sport != 5349 drop; meta l4proto udp drop",
        ),
    ],
    ids=["udp", "udp blocked", "only tls"],
)
def test_a_game_by_invite_goes_through_the_relay(run, apart, urls, rule):
    for machine, _ in apart[0]:
        machine.filter_input(rule and f'iif "lo" accept; {rule}')
    white, black = start_apart(run, apart, urls)
    exchange(white, black)
    play_to_mate(white, black)
    assert white.named("connected")[0]["route"] == black.named("connected")[0]["route"] == "relay"


def test_a_game_by_invite_that_drops_waits_for_a_new_invite(run, apart):
    white, black = start_apart(run, apart, ["turn:{}"], policy="all")
    exchange(white, black)
    white.type("e4")
    black.wait_for("move")
    stale = black.named("invite_reply")[0]["text"]
    black.kill()
    assert white.wait_for("paused")["grace_s"] is None
    white.wait_for("invite", 2)
    white.type(stale)
    assert "earlier invite" in white.wait_for("rejected")["reason"]
    (black,) = start_apart(run, apart, ["turn:{}"], which=[1], policy="all")
    exchange(white, black, invite=2)
    assert black.wait_for("resumed")["fen"] == white.named("move")[0]["fen"]


@pytest.mark.parametrize("flags", [["--watch"], []], ids=["asking to", "finding the seats taken"])
def test_a_spectator_watches_by_invite(host, join, flags):
    white, black = host("--invite", "--spectators"), join("--invite")
    fan = join("--invite", *flags, folder="fan")
    exchange(white, black)
    black.wait_for("started")
    exchange(white, fan, invite=2)
    assert fan.wait_for("started")["color"] is None
    play_to_mate(white, black)
    assert (fan.finish(), fan.events[-1]["reason"]) == (0, "checkmate")


def test_a_party_gathers_by_invite_and_comes_back_by_invite_after_a_killed_host(host, join):
    first = host("--invite", "--party", "knockout", "--sit-out", "--duel", "off")
    guests = [join("--invite", "--name", name, folder=name) for name in ("Ann", "Bob")]
    for number, guest in enumerate(guests, 1):
        exchange(first, guest, invite=number)
    white, black = sorted(guests, key=lambda each: each.wait_for("started")["color"] == "black")
    white.type("e4")
    black.wait_for("move")
    first.kill()
    again = host("--resume")
    for number, guest in enumerate(guests, 1):
        guest.wait_for("paused")
        exchange(again, guest, invite=number, reply=2)
    assert black.wait_for("resumed")["fen"] == white.named("move")[0]["fen"]
    black.type("/resign")
    assert [each.finish() for each in (again, *guests)] == [0] * 3
    assert [row["points"] for row in white.named("standings")[-1]["rows"]] == [1, 0]


def test_an_invite_pasted_before_the_guest_asks_for_it_is_not_taken_for_moves(host, join):
    first, guest, stranger = host("--invite"), join("--invite"), host("--invite", folder="stranger")
    exchange(first, guest)
    first.type("e4")
    guest.wait_for("move")
    first.kill()
    again = host("--resume")
    again.wait_for("invite")
    guest.wait_for("paused")
    guest.type(stranger.wait_for("invite")["text"])
    assert "another game" in guest.wait_for("notice")["text"]  # and now it rests before it asks again
    exchange(again, guest, reply=2)
    guest.wait_for("resumed")
    assert guest.named("rejected") == []


def test_the_ending_of_a_game_by_invite_is_handed_over_by_invite(host, join):
    white, black = host("--invite"), join("--invite")
    exchange(white, black)
    game = black.wait_for("started")["id"]
    black.kill()
    white.type("/resign")
    white.wait_for("over")
    white.kill()
    white, black = host("--invite", "--resume", game), join("--invite")
    exchange(white, black)
    assert (black.finish(), white.finish(), black.events[-1]["reason"]) == (0, 0, "resignation")


def test_a_wrong_turn_password_is_named_with_what_to_clear_and_reaches_no_log(run, apart, tmp_path):
    (white,) = start_apart(run, apart, ["turn:{}"], which=[0], password="mistyped99")
    assert white.finish() == 1
    assert "refuses the username or password" in white.errors
    assert "unset FPSCHESS_TURN_CONFIG" in white.errors
    log = (tmp_path / "host" / "fpschess.log").read_text()
    assert "refuses" in log
    assert "mistyped99" not in log + white.errors


def test_with_stun_alone_two_such_networks_are_told_that_they_need_turn(run, apart):
    white, black = (
        run(
            command,
            "--invite",
            "--public-stun",
            "--headless",
            folder=command,
            on=machine,
            environment={"FPSCHESS_PUBLIC_STUN": f"{relay}:3478"},
        )
        for command, (machine, relay) in zip(("host", "join"), apart[0], strict=True)
    )
    exchange(white, black)
    assert white.wait_for("notice")["text"].endswith("They need a TURN server or a VPN.")
    assert white.wait_for("invite", 2)["text"] != white.named("invite")[0]["text"]


def test_relay_keeps_to_the_relay_even_on_one_machine(host, join, tmp_path):
    port = free_port()
    (path := tmp_path / "turn.json").write_text(config(f"turn:127.0.0.1:{port}"), "utf-16")
    with coturn(tmp_path, port=port, tls_port=free_port()):
        white = host()
        black = join(white.address, "--turn-config", path)
        play_to_mate(white, black)
    assert black.named("connected")[0]["route"] == "relay"
    assert PASSWORD not in "".join(log.read_text() for log in tmp_path.glob("*/fpschess.log"))


def test_a_forgotten_server_is_not_even_contacted_for_a_direct_game(host, join, tmp_path):
    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 0))
        (path := tmp_path / "turn.json").write_text(
            config(f"turn:127.0.0.1:{server.getsockname()[1]}", policy="all")
        )
        white = host("--turn-config", path)
        assert join(white.address, "--turn-config", path).wait_for("connected")["route"] == "direct"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.recv(1)


@pytest.mark.parametrize(
    ("rule", "verdicts"),
    [
        (None, ["ok Name", "ok TCP", "ok Version", "ok UDP"]),
        ("tcp dport 8080 drop", ["ok Name", "failed TCP"]),
        ("meta l4proto udp drop", ["ok Name", "ok TCP", "ok Version", "failed UDP"]),
    ],
)
def test_the_doctor_finds_the_step_that_fails_and_takes_no_seat(run, lab, rule, verdicts):
    here, there = lab.machine(), lab.machine()
    address, _ = lab.cable(here, there)
    here.filter_input(rule)
    white = run("host", "--headless", folder="host", on=here)
    white.wait_for("listening")
    done = call(there, "doctor", address)
    lines = [" ".join(line.split()[:2]) for line in done.stdout.splitlines() if not line.startswith(" ")]
    assert (lines[-len(verdicts) :], done.returncode) == (verdicts, int(rule is not None))
    assert ("ufw allow" in done.stdout) == (rule is not None)
    assert ("Guest Wi-Fi" in done.stdout) == ("failed TCP" in verdicts)
    assert white.named("connected") == []
