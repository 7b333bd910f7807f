"""Reads a configuration in the shape that browsers take, or as a TURN provider sends it."""

import re
import unicodedata
from typing import Literal

from netcode.ice.literal import literal_in
from netcode.ice.reply import Fields, entries_in, fields_of, policy_in, urls_of
from netcode.ice.servers import SHAPE, IceConfig, IceConfigError, Server

MAX_TEXT = 8 * 1024
MAX_SERVERS = 16

_URL = re.compile(
    r"(?P<scheme>stun|turns?):(?://)?(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<host>[a-z0-9._-]+))"
    r"(?::(?P<port>[0-9]{1,5}))?/?(?:\?transport=(?P<transport>udp|tcp))?"
)


def parse_ice_config(text: str) -> IceConfig:
    """Takes JSON or a JavaScript literal: a whole configuration or reply, a list of servers, or one."""
    if len(text) > MAX_TEXT:
        raise IceConfigError(f"it is longer than {MAX_TEXT} characters")
    if not text.strip():
        raise IceConfigError("it is empty")
    reply = literal_in(text)
    policy = policy_in(reply)
    if policy not in (None, "all", "relay"):
        raise IceConfigError('its iceTransportPolicy is neither "all" nor "relay"')
    numbered = enumerate(entries_in(reply), 1)
    servers = tuple(dict.fromkeys(server for number, entry in numbered for server in _servers(entry, number)))
    if len(servers) > MAX_SERVERS:
        raise IceConfigError(f"it has more than {MAX_SERVERS} URLs")
    if policy == "relay" and not any(server.kind == "turn" for server in servers):
        raise IceConfigError(
            'its iceTransportPolicy is "relay", but it names no TURN server to relay through'
        )
    return IceConfig(servers, policy == "relay")


def _servers(entry: object, number: int) -> list[Server]:
    fields = fields_of(entry if isinstance(entry, dict) else {"urls": entry})
    if not (urls := urls_of(fields)):
        raise IceConfigError(f'server {number} has no "urls". It should look like {SHAPE}')
    return [_server(str(url), number, fields) for url in urls]


def _server(url: str, number: int, fields: Fields) -> Server:
    found = _URL.fullmatch(url.strip().lower())
    if (
        not found
        or not 0 < (port := int(found["port"] or (5349 if found["scheme"] == "turns" else 3478))) < 65536
    ):
        raise IceConfigError(
            f"a URL of server {number} is not like stun:HOST, turn:HOST:3478?transport=tcp or turns:HOST"
        )
    for part in ("port", "transport"):
        if fields.get(part) and not found[part]:
            raise IceConfigError(
                f'the "{part}" of server {number} belongs in its URL: turn:HOST:443?transport=tcp'
            )
    host = found["ipv6"] or found["host"]
    if found["scheme"] == "stun":
        return Server("stun", host, port)
    username = _login(fields.get("username"), "username", number)
    credential = _login(fields.get("credential") or fields.get("password"), "credential", number)
    transport: Literal["udp", "tcp", "tls"] = (
        "tls" if found["scheme"] == "turns" else "tcp" if found["transport"] == "tcp" else "udp"
    )
    return Server("turn", host, port, transport, username, credential)


def _login(value: object, key: str, number: int) -> str:
    if value in (None, ""):
        raise IceConfigError(f'server {number} is a TURN server and has no "{key}"')
    if type(value) not in (str, int):  # 1.50 would reach the server as 1.5
        raise IceConfigError(f'the "{key}" of server {number} must be a text in quotes')
    # JSON escapes an emoji as two halves, and json5 leaves them apart.
    text = str(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if re.search("[\0-\x1f\ufffd]", text):
        raise IceConfigError(f'the "{key}" of server {number} has a control character or a broken one in it')
    return unicodedata.normalize("NFC", text)  # as RFC 8489 asks
