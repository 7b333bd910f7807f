"""Reads what people type or paste into the join field."""

import ipaddress
import re
import unicodedata
from typing import NamedTuple

from signaling.codes import Code, as_code

DEFAULT_PORT = 8080
MAX_LENGTH = 300
EXAMPLE = "192.168.1.20"


class AddressError(ValueError):
    """The text is not an address. The message says why."""


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    @property
    def authority(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def __str__(self) -> str:
        """As a person would type it."""
        return self.host if self.port == DEFAULT_PORT else self.authority


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def parse_target(text: str) -> Address | Code:
    return as_code(_bare(text[:MAX_LENGTH])) or parse_address(text)


def parse_address(text: str) -> Address:
    if len(text) > MAX_LENGTH:
        raise AddressError(f"That is too long for an address, which looks like {EXAMPLE}.")
    host, port = _split(_bare(text))
    return Address(_parse_host(host), DEFAULT_PORT if port is None else _parse_port(port))


def _bare(text: str) -> str:
    """Without what a copy brings along: quotes, a URL's ends, the star and adapter of the host's list."""
    text = unicodedata.normalize("NFKC", text).replace("\u3002", ".").lower()
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    text = re.sub(r"\(.*|[\u2b50\u2605\ufe0f*\"'`<>\u201c\u201d\u2018\u2019]", "", text, flags=re.DOTALL)
    text = re.sub(r"^https?://", "", text.strip()).partition("/")[0]
    return re.sub(r"\s*([.,:])\s*", r"\1", text.strip()).rstrip(".,")


def _split(text: str) -> tuple[str, str | None]:
    if bracketed := re.fullmatch(r"\[(.*)\](?::(.*))?", text):
        return bracketed[1], bracketed[2]
    if text.count(":") == 1:
        host, _, port = text.partition(":")
        return host, port
    return text, None


def _parse_port(text: str) -> int:
    if not re.fullmatch(r"[0-9]+", text):
        raise AddressError(f"The port after the colon must be a number, as in {EXAMPLE}:8081.")
    if not 1 <= int(text) <= 65535:
        raise AddressError(f"The port is out of range: {text} is not between 1 and 65535.")
    return int(text)


def _parse_host(text: str) -> str:
    if not text:
        raise AddressError(f"Type the address that the host's screen shows, such as {EXAMPLE}.")
    if text == "localhost":
        return "127.0.0.1"
    if re.fullmatch(r"[0-9.,]+", text):
        return _parse_ipv4(re.split(r"[.,]", text))
    try:
        return str(ipaddress.IPv6Address(text)) if ":" in text else _parse_name(text)
    except ValueError:
        raise AddressError(f"{text!r} is not an address like {EXAMPLE}, or a code like K7Q X2M.") from None


def _parse_name(text: str) -> str:
    name = text.encode("idna").decode()
    if not all(re.fullmatch(r"[a-z0-9_][a-z0-9_-]{0,62}", label) for label in name.split(".")):
        raise ValueError(name)
    return name


def _parse_ipv4(parts: list[str]) -> str:
    if len(parts) != 4 or not all(parts):
        raise AddressError(f"An address has four numbers, such as {EXAMPLE}.")
    for part in parts:
        if int(part) > 255:
            raise AddressError(f"That is not an address: {part} is over 255.")
    return ".".join(str(int(part)) for part in parts)  # leading zeros are padding, not octal
