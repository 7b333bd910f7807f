"""What every package must carry beside the program: the licences, and the source."""

import re
import shutil
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from hatchling.builders.sdist import SdistBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from fpschess.packaged import LICENCE, OTHER_LICENCES, SOURCE

ROOT = Path(__file__).parents[1]

_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|l?gpl)(?!.*\.pyc?$)", re.IGNORECASE)
_NATIVE_LIBRARY = re.compile(r"\.(dll|dylib)$|^lib.*\.so")


def write_papers(folder: Path) -> None:
    shutil.copy(ROOT / "LICENSE", folder / LICENCE)
    sections = [Path(__file__).with_name("notice.txt").read_text(encoding="utf-8"), _python()]
    sections += map(_library, sorted(_needed_by("fpschess"), key=lambda each: each.name.lower()))
    (folder / OTHER_LICENCES).write_text(f"\n\n{'=' * 100}\n".join(sections), encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        (archive,) = SdistBuilder(str(ROOT)).build(directory=scratch)
        shutil.copy(archive, folder / SOURCE)


def _needed_by(name: str) -> Iterator[metadata.Distribution]:
    seen, waiting = {name}, [metadata.distribution(name)]
    while waiting:
        for requirement in map(Requirement, waiting.pop().requires or ()):
            is_needed = not requirement.marker or requirement.marker.evaluate({"extra": ""})
            if is_needed and (key := canonicalize_name(requirement.name)) not in seen:
                seen.add(key)
                waiting.append(found := metadata.distribution(key))
                yield found


def _python() -> str:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    texts = (file.read_text(encoding="utf-8") for folder in folders for file in folder.glob("LICENSE*.txt"))
    return f"Python {sys.version.split()[0]}\nhttps://www.python.org/downloads/source/\n\n{next(texts)}"


def _library(library: metadata.Distribution) -> str:
    fields, files = library.metadata, library.files or []
    lines = [f"{library.name} {library.version}"]
    for field in ("License-Expression", "License", "Home-page", "Project-URL"):
        lines += [f"{field}: {value}" for value in fields.get_all(field, ())]
    lines += [each for each in fields.get_all("Classifier", ()) if each.startswith("License")]
    if natives := sorted({file.name for file in files if _NATIVE_LIBRARY.search(file.name)}):
        lines.append(f"Built with: {', '.join(natives)}")
    for file in filter(lambda file: _LICENCE_FILE.match(file.name), files):
        lines += ["", f"--- {file}", file.read_binary().decode(errors="replace")]
    return "\n".join(lines)
