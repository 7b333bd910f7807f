"""Which STUN and TURN servers to use, read from the shape that browsers take.

No message and no repr here holds a credential, or text from beside one.
"""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

MAX_TEXT = 8 * 1024
MAX_SERVERS = 16

_URL = re.compile(
    r"(?P<scheme>stun|turns?):(?://)?(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<host>[a-z0-9._-]+))"
    r"(?::(?P<port>[0-9]{1,5}))?/?(?:\?transport=(?P<transport>udp|tcp))?"
)
_PLAIN_QUOTES = str.maketrans("“”‘’\u00a0", "\"\"'' ")
_SHAPE = '{"iceServers": [{"urls": "turn:HOST:3478", "username": "…", "credential": "…"}]}'


class IceConfigError(ValueError):
    """The text is no usable configuration. The message says why."""


@dataclass(frozen=True)
class Server:
    kind: Literal["stun", "turn"]
    host: str
    port: int
    transport: Literal["udp", "tcp", "tls"] = "udp"
    username: str = field(default="", repr=False)
    credential: str = field(default="", repr=False)

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.kind.upper()} server {host}:{self.port} ({self.transport.upper()})"


class IceConfig(NamedTuple):
    servers: tuple[Server, ...] = ()
    is_relay_only: bool = False


NO_SERVERS = IceConfig()


def parse_ice_config(text: str) -> IceConfig:
    """Takes JSON or a pasted JavaScript literal: a whole configuration, a list of servers, or one."""
    if len(text) > MAX_TEXT:
        raise IceConfigError(f"it is longer than {MAX_TEXT} characters")
    value = _literal(text)
    config = (
        value
        if isinstance(value, dict) and value.keys() & {"iceServers", "iceTransportPolicy"}
        else {"iceServers": value}
    )
    entries, policy = config.get("iceServers", []), str(config.get("iceTransportPolicy", "all")).lower()
    if policy not in ("all", "relay"):
        raise IceConfigError('its iceTransportPolicy is neither "all" nor "relay"')
    numbered = enumerate(entries if isinstance(entries, list) else [entries], 1)
    servers = tuple(dict.fromkeys(server for number, entry in numbered for server in _servers(entry, number)))
    if len(servers) > MAX_SERVERS:
        raise IceConfigError(f"it has more than {MAX_SERVERS} URLs")
    if policy == "relay" and not any(server.kind == "turn" for server in servers):
        raise IceConfigError(
            'its iceTransportPolicy is "relay", but it names no TURN server to relay through'
        )
    return IceConfig(servers, policy == "relay")


def _literal(text: str) -> object:
    """Whatever stands round the brackets, such as `const config =` or a chat's backquotes, is left out."""
    start = re.search(r"(?m)^\s*[\"']?iceServers[\"']?\s*:|[\[{]", text)
    if start is None:
        raise IceConfigError(f"it should look like {_SHAPE}")
    padding = re.sub(r"[^\n]", " ", text[: start.start()])  # so that lines and columns stay true
    if start[0] in "[{":
        literal = padding + text[start.start() : max(text.rfind("}"), text.rfind("]")) + 1]
    else:
        literal = "{" + padding + text[start.start() :] + "\n}"
    import json5  # here, because most games never need it

    place = None
    for spelling in (literal, literal.translate(_PLAIN_QUOTES)):
        try:
            return json5.loads(spelling)
        except (ValueError, RecursionError) as error:
            place = re.search(r":(\d+) .* column (\d+)$", str(error))
    raise IceConfigError("it is not valid JSON" + (f" (line {place[1]}, column {place[2]})" if place else ""))


def _servers(entry: object, number: int) -> list[Server]:
    urls = entry.get("urls", entry.get("url")) if isinstance(entry, dict) else None
    if not urls or not isinstance(entry, dict):
        raise IceConfigError(f'server {number} has no "urls". It should look like {_SHAPE}')
    login = {key: "" if entry.get(key) is None else str(entry[key]) for key in ("username", "credential")}
    return [_server(str(url), number, **login) for url in (urls if isinstance(urls, list) else [urls])]


def _server(url: str, number: int, username: str, credential: str) -> Server:
    found = _URL.fullmatch(url.strip().lower())
    if (
        not found
        or not 0 < (port := int(found["port"] or (5349 if found["scheme"] == "turns" else 3478))) < 65536
    ):
        raise IceConfigError(
            f"a URL of server {number} is not like stun:HOST, turn:HOST:3478?transport=tcp or turns:HOST"
        )
    host = found["ipv6"] or found["host"]
    if found["scheme"] == "stun":
        return Server("stun", host, port)
    for key, value in (("username", username), ("credential", credential)):
        if not value:
            raise IceConfigError(f'server {number} is a TURN server and has no "{key}"')
    transport: Literal["udp", "tcp", "tls"] = (
        "tls" if found["scheme"] == "turns" else "tcp" if found["transport"] == "tcp" else "udp"
    )
    return Server("turn", host, port, transport, username, credential)
