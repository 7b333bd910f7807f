import contextlib
import gc
import os
import sys
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

from benchmarks.harness.programs import Program
from tests.support.forking import Fork, completed
from tests.support.network.namespaces import Lab
from tests.support.window.desktop import Desktop

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ.pop("FPSCHESS_TURN_CONFIG", None)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of a hundred programs compiles the game anew
gc.set_threshold(20_000)
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


# Tests that only compute have a worker to each of three folders or sets, since many at once would cost more.
# They use the processor time that is left by the others, which wait for real time.
_COMPUTING = ("simulated", "duel", "the rest")
_IN_ORDER = ("simulated", "review", "end_to_end", "live", "duel", "the rest", "ui", "film", "pads", "wiring")


def _set_of(item):
    return folder if (folder := item.path.parent.name) in _IN_ORDER else "the rest"


@pytest.hookimpl(tryfirst=True)  # before xdist reads the marks
def pytest_collection_modifyitems(items):
    """A file's tests go to one worker, where they share its window and whatever it has worked out."""
    for item in items:
        if (name := _set_of(item)) not in ("end_to_end", "live"):
            item.add_marker(pytest.mark.xdist_group(name if name in _COMPUTING else item.path.stem))
    items.sort(key=lambda item: (_IN_ORDER.index(_set_of(item)), not item.get_closest_marker("xdist_group")))


@pytest.fixture(scope="module", autouse=True)
def _settled_heap():
    """What is imported or cached by now need not be searched for garbage a thousand times."""
    gc.collect()
    gc.freeze()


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
        done = completed(*arguments, "--data-dir", tmp_path / folder)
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
