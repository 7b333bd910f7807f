"""STUN and TURN servers, as the links use them."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

SHAPE = '{"iceServers": [{"urls": "turn:HOST:3478", "username": "…", "credential": "…"}]}'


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
