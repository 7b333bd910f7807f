"""Records a settings file in which nothing is left at its default."""

import tempfile
from pathlib import Path

import msgspec

from fpschess.store.bindings import Buttons, Half, Keys
from fpschess.store.settings import Settings
from fpschess.store.settings_file import SettingsFile

_LOBBY = {"color": "random", "clock": "3+2", "rules": "regicide", "duel": "pong", "loadout": "champions"}
_LOBBY |= {"mix": ("pong", "memory"), "aim_assist": False}
_KEYS = "BGHIJKMNOPUVXY1234567890A"
_LEFT_KEYS, _RIGHT_KEYS = "1234567890BXY", "ABCDEFGHPQRST"
_BUTTONS = "LT", "B", "X", "Y", "RS", "X", "RS", "LS", "Y", "LT", "RT", "Touchpad"


def _bound(bindings, names):
    return {action: (name,) for action, name in zip(bindings.__struct_fields__, names, strict=True)}


_CHANGES = {
    "profile": {"name": "Zoë", "avatar": 6, "is_welcomed": True},
    "aim": {"sensitivity": 2.5, "invert_y": True, "field_of_view": 105, "crosshair": "dot"}
    | {"crosshair_color": "green", "crosshair_size": 150},
    "keys": _bound(Keys, _KEYS),
    "left_half": _bound(Half, _LEFT_KEYS),
    "right_half": _bound(Half, _RIGHT_KEYS),
    "pad": {"turn_speed": 175, "dead_zone": 0.3, "invert_y": True, "aim_assist": False, "rumble": False},
    "buttons": _bound(Buttons, _BUTTONS),
    "picture": {"quality": "low", "full_screen": True, "vsync": False, "frame_cap": 75}
    | {"interface_scale": 85, "reduced_motion": True, "flat_board": True, "stacked": True},
    "sound": {"master": 35, "board": 0, "duel": 60, "ambience": 20},
    "replays": {"space_mb": 35},
    "lobby": _LOBBY | {"duel": "mixed", "arena": "keep", "rate": 60, "handicap": (80, 150)},
    "solo": _LOBBY | {"clock": "off", "duel": "off", "arena": "courtyard", "rate": 60, "handicap": (500, 10)},
    "bot": {"chess": 5, "aim": 1},
    "network": {"recent": ("127.0.0.1:8081", "localhost"), "dismissed": "0123456789abcdef"}
    | {"has_hosted": True, "admits_spectators": True, "turn": '{"iceServers": [{"urls": "stun:127.0.0.1"}]}'},
}


def changed_everywhere():
    with tempfile.TemporaryDirectory() as folder:
        path, warnings = Path(folder, "settings.toml"), []
        file = SettingsFile(path, warnings.append)
        for section, values in _CHANGES.items():
            file.change(section, **values)
        file.save()
        values = msgspec.to_builtins(SettingsFile(path, warnings.append).current)
        for section, defaults in msgspec.to_builtins(Settings()).items():
            warnings += [key for key, default in defaults.items() if values[section][key] == default]
        assert not warnings, warnings
        return {"file": path.read_text(encoding="utf-8"), "values": values}
