"""Where the STUN and TURN configuration comes from: a flag, else the environment, else the settings."""

import os
from dataclasses import dataclass, field

from fpschess.failure import FailureError
from fpschess.store.decoding import decoded
from fpschess.store.folders import typed_path
from netcode.ice.config import MAX_TEXT, parse_ice_config
from netcode.ice.servers import IceConfig, IceConfigError

VARIABLE = "FPSCHESS_TURN_CONFIG"

GOOGLE_STUN = ["stun.l.google.com:19302", "stun1.l.google.com:19302"]


def public_stun() -> list[str]:
    """FPSCHESS_PUBLIC_STUN, a list of HOST:PORT with commas between, puts others in their place."""
    others = os.environ.get("FPSCHESS_PUBLIC_STUN")
    return others.split(",") if others else GOOGLE_STUN


@dataclass(frozen=True)
class IceSource:
    name: str = ""
    """Empty where nothing is configured."""
    to_clear: str = ""
    text: str = field(default="", repr=False)
    path: str | None = None

    @classmethod
    def find(cls, flag: str | None, setting: str, may_use_public_stun: bool = False) -> "IceSource":
        if flag is not None:
            return cls("--turn-config", "leave out --turn-config", path=flag)
        if value := os.environ.get(VARIABLE, "").strip():
            is_text = any(mark in value for mark in "{[") and not os.path.isfile(value)  # noqa: PTH113 (never raises)
            return cls(VARIABLE, f"unset {VARIABLE}", value, None if is_text else value.strip("\"'"))
        if setting.strip():
            return cls("the settings", "press Clear under Settings, Network", setting)
        if may_use_public_stun:
            return cls("public STUN", text=f"{{urls: {[f'stun:{each.strip()}' for each in public_stun()]}}}")
        return cls()

    def load(self) -> IceConfig:
        """Raises FailureError, which never holds the text: a credential in it would reach the log."""
        if not self.name:
            return IceConfig()
        try:
            return parse_ice_config(self.text if self.path is None else self._read(self.path))
        except IceConfigError as error:
            cause = str(error)
        except (OSError, ValueError, RuntimeError) as error:
            cause = f"its file cannot be read ({getattr(error, 'strerror', None) or 'it is no path'})"
        raise FailureError(
            f"The TURN configuration from {self.name} cannot be used: {cause}. Mend it, or {self.to_clear}."
        )

    @property
    def relay_advice(self) -> str:
        return f"The configuration from {self.name} allows only the relay. To play without, {self.to_clear}."

    @staticmethod
    def _read(path: str) -> str:
        with typed_path(path).open("rb") as file:
            return decoded(file.read(4 * MAX_TEXT + 8))
