"""The commands that look at the network and at this computer: `discover` and `doctor`."""

import asyncio
import contextlib
import json
import textwrap
from argparse import Namespace
from collections.abc import Iterator

from fpschess.cli import console
from fpschess.failure import FailureError
from fpschess.match.text import clean, clean_name
from fpschess.store.database import StoreError
from fpschess.store.folders import Folders
from fpschess.store.games import Games
from fpschess.store.settings_file import SettingsFile
from fpschess.wiring.guest.diagnosis import Finding, check_host, check_network, check_servers
from fpschess.wiring.links.ice_source import IceSource
from fpschess.wiring.runtime.network_thread import new_event_loop
from signaling.codes import spaced
from signaling.discovery import search


def discover(call: Namespace, folders: Folders) -> int:
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        games = runner.run(search(call.bind))
    if call.json:
        rows = [
            {"name": clean_name(info.name), "code": info.code, "address": at.host, "port": at.port}
            for at, info in games
        ]
        console.say(json.dumps(rows))
        return 0
    for address, info in games:
        game = filter(None, (clean(info.preset or info.rules, 40), clean(info.clock, 40)))
        remarks = [
            *filter(None, [clean(info.party, 40)]),
            *game,
            *["locked"] * info.locked,
            *["full"] * (not info.free_seats),
        ]
        console.say(f"{spaced(info.code)}  {address!s:<21}  {clean_name(info.name)} ({', '.join(remarks)})")
    if not games:
        console.say(
            "No game was found on this network. A host's address can still be typed: fpschess join ADDRESS"
        )
    return 0


def doctor(call: Namespace, folders: Folders) -> int:
    source = IceSource.find(
        call.turn_config, SettingsFile(folders.settings, console.warn).current.network.turn
    )
    findings: list[Finding] = []

    def report(finding: Finding) -> None:
        findings.append(finding)
        console.say(
            f"{finding.verdict:<6}  {finding.step:<8}  {textwrap.indent(finding.text, ' ' * 18).lstrip()}",
        )

    async def check_remote() -> None:
        async for finding in check_servers(source, call.bind):
            report(finding)
        if call.target:
            async for finding in check_host(call.target, source, call.bind):
                report(finding)

    for finding in (*_check_devices(), _check_storage(folders), check_network()):
        report(finding)
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(check_remote())
    if failed := dict.fromkeys(finding.step for finding in findings if finding.verdict == "failed"):
        raise FailureError(f"What fails: {', '.join(failed)}.")
    return 0


def _check_devices() -> Iterator[Finding]:
    from fpschess.render.quality import is_software
    from fpschess.ui.speaker import open_mixer
    from fpschess.ui.window import NoDisplayError, Placing, Window

    if open_mixer():
        yield Finding("Sound", "ok", "An audio device opens.")
    else:
        yield Finding("Sound", "note", "There is no audio device, so the game will be silent.")
    try:
        with contextlib.closing(Window(Placing(is_hidden=True))) as window:
            renderer = window.context.info["GL_RENDERER"]
    except FailureError as error:
        yield Finding("Graphics", "note" if isinstance(error, NoDisplayError) else "failed", str(error))
        return
    if is_software(renderer):
        yield Finding(
            "Graphics", "note", f"{renderer} draws without a graphics card, so moving pictures are coarse."
        )
    else:
        yield Finding("Graphics", "ok", renderer)


def _check_storage(folders: Folders) -> Finding:
    try:
        with contextlib.closing(Games(folders.database, console.warn)) as games:
            games.check_writable()
    except StoreError as error:
        return Finding("Storage", "failed", f"{error} Choose another folder with --data-dir.")
    return Finding("Storage", "ok", str(folders.database))
