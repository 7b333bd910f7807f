"""The page that a browser gets from a host, and the game that a packaged one gives away."""

import asyncio
import contextlib
import http.client
import io
import socket
import tarfile
import threading
import types
import zipfile

import pytest

from fpschess.match.options import Options
from fpschess.match.seat.intents import Typed
from fpschess.packaged import Package
from fpschess.store.folders import Folders
from fpschess.store.settings_file import SettingsFile
from fpschess.wiring.host import sharing
from fpschess.wiring.host.hosting import HostPlan
from fpschess.wiring.launcher import Launcher
from signaling import gift
from signaling.codes import spaced
from signaling.endpoint import MAX_CONNECTIONS
from tests.support.network.event_loop import run_async
from tests.support.packages import pretend_packaged
from tests.support.window.desktop import eventually

LARGE = 24_000_000  # more than the system's buffers take, so that a download lasts until it is read


@pytest.fixture
def stack():
    with contextlib.ExitStack() as made:
        yield made


@pytest.fixture
def hosting(tmp_path, stack):
    def start(name="Host", options=Options(), **plan):  # noqa: B008
        folders = Folders.within(tmp_path / "host")
        settings = SettingsFile(folders.settings, pytest.fail)
        launcher = stack.enter_context(
            contextlib.closing(Launcher(folders, settings, name, bind="127.0.0.1", is_headless=True))
        )
        launcher.listeners.append((events := []).append)
        table = launcher.host(HostPlan(options, port=0, is_advertised=False, **plan))
        table.events = events
        eventually(lambda: table.view, "the room")
        return table

    return start


@pytest.fixture
def get(stack):
    def reply(table, path, method="GET", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", table.whereabouts.port, timeout=30)
        stack.callback(connection.close)
        connection.request(method, path, headers=headers)
        return connection.getresponse()

    return reply


def test_the_page_says_what_this_is_and_how_to_join_and_a_name_stays_text(hosting, get):
    table = hosting('<script>$body&"', password="sesame")
    reply = get(table, "/", Host="<evil>")
    page = reply.read().decode()
    assert reply.headers["Content-Type"] == "text/html; charset=utf-8"
    assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
    assert "&lt;script&gt;$body&amp;&quot;" in page
    for said in (
        "first-person duel",
        spaced(table.whereabouts.code),
        str(table.whereabouts.address),
        "password",
    ):
        assert said in page
    for unsaid in ("<script", "evil", "sesame", "/download"):
        assert unsaid not in page
    assert (get(table, "/download").status, table.sharing) == (404, None)


def test_an_unpackaged_game_refuses_to_share(run):
    program = run("host", "--share", "--headless", "--bind", "127.0.0.1", folder="host")
    assert (program.finish(), "Only a packaged game" in program.errors) == (2, True)


@pytest.mark.parametrize(("system", "name"), [("windows", "Windows"), ("linux", "Linux"), ("macos", "macOS")])
def test_it_is_off_until_switched_on_and_then_gives_the_games_own_files_alone(
    hosting, get, monkeypatch, tmp_path, system, name
):
    library = pretend_packaged(monkeypatch, tmp_path / "game", system)
    (tmp_path / "game" / "diary.txt").write_text("private")
    table = hosting()
    assert get(table, "/download").status == 404
    table.call(table.sharing.start)
    eventually(lambda: table.sharing.gift, "the offer")
    assert f"Download for {name}" in get(table, "/").read().decode()
    reply = get(table, "/download?file=diary.txt")
    data = reply.read()
    assert f"-{system}-" in reply.headers["Content-Disposition"]
    assert get(table, "/download", "HEAD").headers["Content-Length"] == str(len(data))
    if system == "windows":
        archive = zipfile.ZipFile(io.BytesIO(data))
        files = {each: archive.read(each) for each in archive.namelist()}
    else:
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            files = {each.name: archive.extractfile(each).read() for each in archive if each.isfile()}
            assert {each.uname for each in archive} == {""}
    assert library in files.values()
    assert b"private" not in files.values()
    assert len({each.partition("/")[0] for each in files}) == 1
    for path in ("/download/diary.txt", "/download/../diary.txt", "/diary.txt", "/%2e%2e/host/games.sqlite3"):
        assert get(table, path).status == 404
    assert table.sharing.gift.given == 1


def test_downloads_are_bounded_outlast_idle_callers_and_end_when_it_is_switched_off(
    hosting, get, stack, monkeypatch, tmp_path
):
    pretend_packaged(monkeypatch, tmp_path / "game", size=LARGE)
    table = hosting(shares=True)
    downloads = [get(table, "/download") for _ in range(gift.MAX_DOWNLOADS)]
    turned_away = get(table, "/download")
    assert (turned_away.status, turned_away.headers["Retry-After"]) == (503, "10")
    for _ in range(MAX_CONNECTIONS + 8):
        stack.enter_context(socket.create_connection(("127.0.0.1", table.whereabouts.port)))
    assert get(table, "/info").status == 200
    assert len(downloads[0].read()) > LARGE
    eventually(lambda: get(table, "/download").status == 200, "a free place")
    table.call(table.sharing.stop)
    eventually(lambda: not table.sharing.gift, "the end of the offer")
    with pytest.raises((http.client.IncompleteRead, ConnectionError)):
        downloads[1].read()
    assert (get(table, "/download").status, table.failure) == (404, None)


def test_a_download_that_nobody_reads_loses_its_place(hosting, get, monkeypatch, tmp_path):
    pretend_packaged(monkeypatch, tmp_path / "game", size=LARGE)
    monkeypatch.setattr(gift, "STALLED_S", 0.2)
    table = hosting(shares=True)
    unread = get(table, "/download")
    eventually(lambda: not table.sharing.gift.takers, "its end")
    assert (unread.status, table.sharing.gift.given, table.failure) == (200, 0, None)


def test_a_download_gives_way_to_a_game_and_more_so_to_a_duel(hosting, get, join, monkeypatch, tmp_path):
    pretend_packaged(monkeypatch, tmp_path / "game", size=20_000)
    table = hosting(options=Options(fen="4k3/7p/8/3p4/4P3/8/7P/4K3 w - - 0 1"), shares=True)
    rates, allowance = set(), table.sharing.gift._bytes_per_s
    table.sharing.gift._bytes_per_s = lambda: rates.add(allowance()) or allowance()

    def rate_of_a_download():
        rates.clear()
        assert len(get(table, "/download").read()) == table.sharing.gift.size
        return rates

    assert rate_of_a_download() == {None}
    guest = join(str(table.whereabouts.address))
    guest.wait_for("started")
    assert rate_of_a_download() == {sharing.IN_GAME_BYTES_PER_S}
    table.submit(Typed("exd5"))
    guest.wait_for("duel_started")
    assert rate_of_a_download() == {sharing.IN_DUEL_BYTES_PER_S}


def test_downloads_share_one_rate(monkeypatch):
    """On a clock that only their waiting moves."""

    async def take_turns():
        offer, waits = gift.Gift(gift.Label("", "linux", ""), lambda: 1000), []

        async def sleep(seconds):
            waits.append(seconds)

        with monkeypatch.context() as patch, contextlib.closing(offer):
            patch.setattr(asyncio, "sleep", sleep)
            patch.setattr(asyncio.get_running_loop(), "time", lambda: 50.0)
            return sum([await offer._await_turn(500) for _ in range(200)]), waits[-1]

    assert run_async(take_turns()) == (2000, pytest.approx(2, abs=0.05))


def test_a_game_that_cannot_be_packed_says_why_and_stays_hosted(hosting, get, monkeypatch, tmp_path):
    pretend_packaged(monkeypatch, tmp_path / "game")
    (tmp_path / "game" / "LICENSE.txt").unlink()
    table = hosting(shares=True)
    notice = eventually(lambda: [each.text for each in table.events if hasattr(each, "text")], "a notice")[0]
    assert ("cannot be packed" in notice, "LICENSE.txt" in notice) == (True, True)
    assert (get(table, "/download").status, get(table, "/info").status) == (404, 200)


def test_packing_waits_in_step_with_what_it_writes(monkeypatch):
    async def pack():
        with contextlib.closing(
            offer := gift.Gift(gift.Label("", "linux", ""), iter([None, 1000, 100]).__next__)
        ):
            await offer.pack(lambda file: [file.write(bytes(500)) for _ in range(3)])
            return offer.size

    monkeypatch.setattr(gift, "time", types.SimpleNamespace(sleep=(waits := []).append))
    assert (run_async(pack()), waits) == (1500, [0.5, 5])


def test_someone_who_gives_up_during_the_packing_holds_no_place(hosting, get, monkeypatch, tmp_path):
    pretend_packaged(monkeypatch, tmp_path / "game")
    may_pack, write = threading.Event(), Package.write_archive
    monkeypatch.setattr(
        Package, "write_archive", lambda *given, **more: may_pack.wait(30) and write(*given, **more)
    )
    monkeypatch.setattr(gift, "_PACKING_S", 0.5)
    table = hosting(shares=True)
    for _ in range(gift.MAX_DOWNLOADS):
        with socket.create_connection(("127.0.0.1", table.whereabouts.port)) as impatient:
            impatient.sendall(b"GET /download HTTP/1.1\r\nHost: host\r\n\r\n")
    waiting = get(table, "/download")
    assert (waiting.status, b"still packing" in waiting.read(), table.sharing.gift.takers) == (
        503,
        True,
        set(),
    )
    may_pack.set()
    eventually(lambda: table.sharing.gift.size, "the archive")
    assert len(get(table, "/download").read()) == table.sharing.gift.size
