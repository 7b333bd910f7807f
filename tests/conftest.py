import contextlib
import gc
import os
import subprocess
import sys
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

from benchmarks.harness.programs import Program
from tests.support.forking import Fork
from tests.support.network.namespaces import Lab
from tests.support.window.desktop import Desktop

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ.pop("FPSCHESS_TURN_CONFIG", None)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of a hundred programs compiles the game anew
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Those that wait for other programs go first, so that the rest can use the processor meanwhile."""
    items.sort(key=lambda item: item.path.parent.name != "end_to_end")


def pytest_collection_finish():
    gc.freeze()  # what has been imported need not be searched for garbage a thousand times


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs everything, so there a skip means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("FPSCHESS_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skips are failures here: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def private_data_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("FPSCHESS_DATA_DIR", str(tmp_path / "data"))


@pytest.fixture
def run(tmp_path):
    """Starts the real program. Each `folder` is a data folder of its own, and `on` a machine of the lab."""
    with contextlib.ExitStack() as stack:

        def start(*arguments, folder, on=None, **options):
            if "--headless" in arguments and "launch" not in options and sys.platform == "linux":
                options |= {"launch": (), "start": partial(Fork, namespace=on and on.name)}
            elif on:
                options["launch"] = on.launch
            return stack.enter_context(Program(arguments, tmp_path / folder, **options))

        yield start


@pytest.fixture
def host(run):
    """A headless host on loopback, with the `address` at which it listens."""

    def start(*arguments, folder="host", port=0):
        ports = [] if port is None else ["--port", port]
        program = run(
            "host", "--headless", "--bind", "127.0.0.1", "--name", "Host", *ports, *arguments, folder=folder
        )
        program.address = f"127.0.0.1:{program.wait_for('listening')['port']}"
        return program

    return start


@pytest.fixture
def join(run):
    def start(address, *arguments, folder="guest"):
        return run(
            "join", address, "--headless", "--bind", "127.0.0.1", "--name", "Guest", *arguments, folder=folder
        )

    return start


@pytest.fixture
def ask(tmp_path):
    """Runs a command that plays nothing, in one of the data folders."""

    def output(folder, *arguments, status=0):
        command = [sys.executable, "-m", "fpschess", *map(str, arguments), "--data-dir", tmp_path / folder]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        assert done.returncode == status, done.stderr
        return done

    return output


@pytest.fixture
def desktop():
    with contextlib.ExitStack() as stack:
        yield lambda *size: stack.enter_context(Desktop(*size))


@pytest.fixture
def lab():
    with Lab() as made:
        yield made
