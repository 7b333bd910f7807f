import random

from fpschess import packaged
from fpschess.packaged import Package


def pretend_packaged(monkeypatch, folder, system="linux", size=100_000):
    """This process then takes a made-up folder for its own. Returns the bytes of the one library in it."""
    for part in packaged._PARTS[system]:
        (folder / part).parent.mkdir(exist_ok=True)
        if part in (packaged.LIBRARY_FOLDER, "Contents"):
            (folder / part).mkdir()
            (folder / part / "library").write_bytes(library := random.Random(1).randbytes(size))
        else:
            (folder / part).write_text(part)
    monkeypatch.setattr(Package, "running", lambda: Package(folder, system))
    return library
