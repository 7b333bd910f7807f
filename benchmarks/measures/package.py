"""The package in `dist`: how it starts beside the unpackaged game, and what giving it away costs a game."""

import contextlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.figures import Figure, percentile
from benchmarks.harness.positions import long_game
from benchmarks.harness.programs import Program
from benchmarks.harness.screens import desktop
from benchmarks.measures.move import HOSTING, timed_moves
from fpschess import __version__
from fpschess.packaged import Package, own_command
from signaling.gift import MAX_DOWNLOADS

DIST = Path(__file__).parents[2] / "dist"
STARTS, ROUNDS = 9, 5

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_TAKE = (
    "import http.client, sys; host = http.client.HTTPConnection('127.0.0.1', int(sys.argv[1]));"
    "host.request('GET', '/download'); print(flush=True); host.getresponse().read()"
)


def measure(call: Namespace) -> Iterator[Figure]:
    package = Package(DIST)
    if not (DIST / package.archive_name).exists():
        subprocess.run([sys.executable, DIST.parent / "run.py", "package"], stdout=sys.stderr, check=True)
    yield Figure("The archive", (DIST / package.archive_name).stat().st_size / 1e6, "MB")
    if (setup := DIST / f"fpschess-{__version__}-setup.exe").exists():
        yield Figure("The Windows installer", setup.stat().st_size / 1e6, "MB", at_most=90)
    with tempfile.TemporaryDirectory() as folder:
        launch = _unpacked(DIST / package.archive_name, Path(folder))
        yield from _starts(launch)
        yield Figure(
            "From switching sharing on to a guest in the game", _first_guest_s(launch), "s", None, 120
        )
        yield from _moves_while_sharing(launch)


def _unpacked(archive: Path, folder: Path) -> list[str]:
    shutil.unpack_archive(archive, folder)
    return [str(folder / Package(folder).name / "fpschess")]


@contextlib.contextmanager
def _running(launch: Sequence[str], *arguments: object) -> Iterator[Program]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Program(arguments, Path(folder), {"PYTHONDONTWRITEBYTECODE": ""}, launch) as program,
    ):
        yield program


def _starts(launch: list[str]) -> Iterator[Figure]:
    def start_s(command: list[str]) -> float:
        began = time.time()
        with _running(command, "host", "--bind", "127.0.0.1", "--port", 0) as host:
            return float(host.wait_for("listening")["t"]) - began

    with desktop():  # by turns, and without the first of each, which fills the caches
        packaged, plain = zip(
            *[(start_s(launch), start_s(own_command())) for _ in range(STARTS + 1)][1:], strict=True
        )
    plain_s = statistics.median(plain)
    name = f"Start to a window that hosts, median of {STARTS}, beside the unpackaged"
    yield Figure(name, statistics.median(packaged), "s", None, 1.5 * plain_s, plain_s)


def _first_guest_s(launch: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder, _running(launch, *HOSTING, "--share") as host:
        listening = host.wait_for("listening")
        address = f"127.0.0.1:{listening['port']}"
        with _DIRECT.open(f"http://{address}/download", timeout=120) as reply:
            (file := Path(folder, reply.headers.get_filename())).write_bytes(reply.read())
        with _running(
            _unpacked(file, Path(folder)), "join", address, "--headless", "--bind", "127.0.0.1"
        ) as guest:
            return float(guest.wait_for("started")["t"] - listening["t"])


def _moves_while_sharing(launch: list[str]) -> Iterator[Figure]:
    times_ms: dict[str, list[float]] = {"alone": [], "packing": [], "downloads": []}
    for seed in range(ROUNDS):
        for load, taken_ms in times_ms.items():
            with contextlib.ExitStack() as stack:
                host = stack.enter_context(_running(launch, *HOSTING, *["--share"] * (load != "alone")))
                port = host.wait_for("listening")["port"]
                if load == "downloads":  # this returns once the packing is done
                    _DIRECT.open(
                        urllib.request.Request(f"http://127.0.0.1:{port}/download", method="HEAD")
                    ).close()
                moves = timed_moves(long_game(seed), host)
                next(moves)  # the game is under way
                for _ in range(MAX_DOWNLOADS * (load == "downloads")):
                    stack.enter_context(_downloading(port))
                taken_ms += moves
    for load, words in (("downloads", f"{MAX_DOWNLOADS} download"), ("packing", "the archive is packed")):
        for name, percent in (("median", 50), ("p95", 95)):
            alone_ms = percentile(times_ms["alone"], percent)
            value_ms = percentile(times_ms[load], percent)
            yield Figure(
                f"A move while {words}, {name}, beside one alone",
                value_ms,
                "ms",
                None,
                1.25 * alone_ms,
                alone_ms,
            )


@contextlib.contextmanager
def _downloading(port: int) -> Iterator[None]:
    with subprocess.Popen([sys.executable, "-c", _TAKE, str(port)], stdout=subprocess.PIPE) as taker:
        assert taker.stdout
        taker.stdout.readline()
        try:
            yield
            assert taker.poll() is None, "the download must last as long as the game"
        finally:
            taker.kill()
