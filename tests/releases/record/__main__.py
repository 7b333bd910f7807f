"""Records a release into `tests/releases/VERSION`, with that release's own code. From the checkout:

    release=$(.ci/install-release 0.1.0) checkout=$PWD
    cd "$release/source" && PYTHONPATH=$checkout ../environment/bin/python -m tests.releases.record

The game's packages then come from the release, and this one from the checkout. The recorders call the
insides of 0.1.0, so for a later release their imports must first follow what has moved.
"""

import sys
from pathlib import Path

import msgspec

import fpschess
from fpschess.match import messages
from tests.releases import fixtures
from tests.releases.record import duels, settings, tables

if Path(fpschess.__file__).parents[1] == Path(__file__).parents[3]:
    sys.exit(f"This would record the checkout, and not a release.\n\n{__doc__}")

release = fpschess.__version__
schemas = {"request": messages.Request, "announcement": messages.Announcement}
fixtures.save("schemas", {name: msgspec.json.schema(union) for name, union in schemas.items()}, release)
fixtures.save("defaults", duels.defaults(), release)
fixtures.save("traces", duels.traces(), release)
fixtures.save("packets", duels.packets(), release)
fixtures.save("transcripts", tables.transcripts(), release)
fixtures.save("settings", settings.changed_everywhere(), release)
