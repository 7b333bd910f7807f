"""The page on which a TURN configuration is pasted, tested and cleared."""

from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.dialogs import spinner
from fpschess.ui.pager import Pager
from fpschess.ui.stack import Stack
from fpschess.ui.window import pasted_text
from fpschess.wiring.guest.diagnosis import Finding, check_servers
from fpschess.wiring.links.ice_source import IceSource
from fpschess.wiring.runtime.network_thread import NetworkThread
from netcode.ice.config import parse_ice_config
from netcode.ice.servers import SHAPE, IceConfigError

_INTRODUCTION = (
    "On one network you need nothing here. Across networks, a TURN server can relay the game. Copy its "
    "provider's whole reply, or a configuration like this one, and press Paste:"
)


class TurnSettings:
    def __init__(self) -> None:
        self._findings: list[Finding] = []
        self._described: str | None = None
        self._test: NetworkThread | None = None
        self._pager = Pager()

    def draw(self, app: App, rows: Stack) -> None:
        ui, stored = app.ui, app.settings.network.turn
        if stored != self._described:
            self._described = stored
            self._show(_described(stored))
        rows.paragraph(ui, _INTRODUCTION)
        rows.paragraph(ui, SHAPE, theme.SMALL, theme.GOLD)
        is_testing = self._test is not None and not self._test.has_ended
        paste, test, clear = rows.take()._replace(width=480).columns(3)
        if ui.button(paste, "Paste", "plain" if stored else "primary", not is_testing):
            self._paste(app)
        if ui.button(test, "Test", is_enabled=bool(stored) and not is_testing):
            self._test = app.start_thread(
                lambda: self._run_test(IceSource("the settings", "press Clear", stored), app.launcher.bind)
            )
        if ui.button(clear, "Clear", "danger", bool(stored) and not is_testing):
            app.launcher.settings.change("network", turn="")
        if is_testing:
            spinner(ui, (clear.right + 30, clear.centre[1]), app.now)
        self._draw_findings(app, rows)

    def _draw_findings(self, app: App, rows: Stack) -> None:
        ui, source = app.ui, app.launcher.ice
        if source.name not in ("", "the settings"):
            rows.paragraph(
                ui, f"At present {source.name} takes the place of this setting.", theme.BODY, theme.GOLD
            )
        ui.canvas.box(rows.rest, theme.WELL, theme.RADIUS)
        findings = sorted(self._findings, key=lambda finding: finding.verdict != "failed")
        area = rows.rest.inset(14)._replace(x=rows.area.x + 44, width=rows.area.width - 60)
        height = max((ui.paragraph_height(text, area.width) for _, _, text in findings), default=0)
        for index, row in self._pager.rows(ui, area, len(findings), height):
            _, verdict, text = findings[index]
            icon, color = {
                "ok": ("tick", theme.GOOD),
                "failed": ("cross", theme.BAD),
                "note": ("right", theme.QUIET),
            }[verdict]
            ui.canvas.icon(icon, (row.x - 18, row.y + 13), 15, color)
            ui.paragraph(text, row, theme.BODY, theme.QUIET if verdict == "note" else theme.TEXT)

    def _paste(self, app: App) -> None:
        """What cannot be used is not stored, so the setting that was there stays."""
        try:
            parse_ice_config(text := pasted_text())
        except IceConfigError as error:
            refusal = Finding("TURN", "failed", f"What was pasted cannot be used: {error}.")
            self._show([refusal, *_described(self._described or "")])
        else:
            self._described = None
            app.launcher.settings.change("network", turn=text)

    async def _run_test(self, source: IceSource, bind: str | None) -> None:
        self._show([finding async for finding in check_servers(source, bind)])

    def _show(self, findings: list[Finding]) -> None:
        """From the first page, where the failures are."""
        self._findings, self._pager = findings, Pager()


def _described(text: str) -> list[Finding]:
    """Names the servers, and never shows a credential."""
    try:
        config = parse_ice_config(text) if text.strip() else None
    except IceConfigError as error:
        return [Finding("TURN", "failed", f"The stored configuration cannot be used: {error}.")]
    if config is None:
        return [Finding("TURN", "note", "No server is set.")]
    policy = (
        "Only the relay is used, on your own network too."
        if config.is_relay_only
        else "Used only when there is no direct way."
    )
    return [Finding("TURN", "note", each) for each in (policy, *map(str, config.servers))]
