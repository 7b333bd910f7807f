"""What a browser that is pointed at the host shows."""

import html
from importlib import resources
from string import Template

from aiohttp import web

from signaling.addresses import Address
from signaling.codes import spaced
from signaling.gift import MAX_DOWNLOADS, Gift
from signaling.greeting import Info

_RETRY_S = 10
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
}
_STEPS = {
    "windows": (
        "If the browser doubts the download, choose <b>Keep</b>.",
        "Right-click the file, and choose <b>Extract All</b>. The game cannot run from inside it.",
        "In the new folder, open <b>FPS Chess</b>. If Windows warns that it does not know the program, "
        "choose <b>More info</b>, then <b>Run anyway</b>.",
    ),
    "macos": (
        "Double-click the file to unpack it.",
        "Open <b>FPS Chess</b>. If macOS refuses, choose <b>Open Anyway</b> in System Settings, "
        "Privacy &amp; Security.",
    ),
    "linux": (
        "Unpack the file.",
        "In the new folder, run <b>./fpschess</b> in a terminal. <b>./add-to-menu</b> puts it in your menu.",
    ),
}
_NO_GIFT = (
    "<h2>You need the game</h2><p>It does not run in a browser. A host who has it installed can choose "
    "<b>Give the game to a friend</b> in the lobby, and this page then offers it.</p>"
)


def welcome(info: Info, address: Address, gift: Gift | None) -> web.Response:
    hosting = f"<p><b><bdi>{html.escape(info.name)}</bdi></b> is hosting a game here.</p>"
    joining = _joining(info, address)
    return _page(hosting + (_offer(gift) + joining if gift else joining + _NO_GIFT))


def no_gift() -> web.Response:
    return _page(_NO_GIFT, 404)


def busy(gift: Gift) -> web.Response:
    cause = (
        "The host is still packing the game"
        if gift.size is None
        else f"{MAX_DOWNLOADS} others are downloading"
    )
    body = f"<h2>One moment</h2><p>{cause}. Keep this page open, and your download starts by itself.</p>"
    return _page(body, 503, {"Retry-After": str(_RETRY_S), "Refresh": str(_RETRY_S)})


def _offer(gift: Gift) -> str:
    system = gift.label.system_name
    size = f"{round(gift.size / 1e6)} MB. " if gift.size else ""
    steps = "".join(f"<li>{step}</li>" for step in _STEPS[gift.label.system])
    return (
        f'<h2>Get the game</h2><a href="/download">Download for {system}</a>'
        f'<p class="quiet">{size}It runs only on {system} ({gift.label.processor}), and needs no internet. '
        f"It comes from the host’s computer, so take it only from someone you trust.</p><ol>{steps}</ol>"
    )


def _joining(info: Info, address: Address) -> str:
    if info.free_seats:
        remark = ""
    else:
        remark = f" {'All' if info.party else 'Both'} seats are taken" + (
            ", but you can watch." if info.spectator_seats else " just now."
        )
    return (
        "<h2>Join</h2><p>In the game, choose <b>Join game</b>. Click this one in the list, or type "
        f"<code>{html.escape(spaced(info.code))}</code> or <code>{html.escape(str(address))}</code>."
        f"{' Ask the host for the password.' * info.locked}{remark}</p>"
    )


def _page(body: str, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    template = Template(resources.files("signaling").joinpath("page.html").read_text(encoding="utf-8"))
    return web.Response(
        text=template.substitute(body=body),
        status=status,
        content_type="text/html",
        headers=_HEADERS | (headers or {}),
    )
