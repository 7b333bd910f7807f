"""Records a release into `tests/releases/VERSION`, with that release's own code. From the checkout:

    release=$(mktemp -d) checkout=$PWD
    git archive COMMIT -- . ':!tests' | tar --extract --directory "$release"
    cd "$release" && PYTHONPATH=$checkout "$checkout/.venv/bin/python" -m tests.releases.record

The game's packages then come from the release, and this one from the checkout. The recorders call the
insides of 0.2.0, so for a later release their imports must first follow what has moved, and the evenings
and settings must take in what it adds. Then name it in `fixtures.py`.
"""

import sys
import tempfile
from pathlib import Path

import msgspec

import fpschess
from fpschess.match import messages
from tests.releases import fixtures
from tests.releases.record import duels, evenings, settings, stores

if Path(fpschess.__file__).parents[1] == Path(__file__).parents[3]:
    sys.exit(f"This would record the checkout, and not a release.\n\n{__doc__}")

release = fpschess.__version__
schemas = {"request": messages.Request, "announcement": messages.Announcement}
fixtures.save("schemas", {name: msgspec.json.schema(union) for name, union in schemas.items()}, release)
fixtures.save("defaults", duels.defaults(), release)
fixtures.save("traces", duels.traces(), release)
fixtures.save("packets", duels.packets(), release)
fixtures.save("settings", settings.changed_everywhere(), release)
with tempfile.TemporaryDirectory() as folder:
    with stores.written(Path(folder)) as written:
        fixtures.save("transcripts", evenings.transcripts(written), release)
    stores.save(Path(folder), release)
