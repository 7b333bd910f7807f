"""The game's emblem, in the forms that each system takes."""

import os
from pathlib import Path

from PIL import Image

_SIDEBAR_PX = (164, 314)  # of the installer's last page


def write_icons(folder: Path) -> None:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame

    from fpschess.ui import theme
    from fpschess.ui.emblem import paint_emblem

    painted = paint_emblem(1024)
    emblem = Image.frombytes("RGBA", painted.size, pygame.image.tobytes(painted, "RGBA"))
    emblem.save(folder / "fpschess.ico")
    emblem.save(folder / "fpschess.icns")
    emblem.resize((256, 256)).save(folder / "fpschess.png")
    sidebar = Image.new("RGB", _SIDEBAR_PX, tuple(pygame.Color.from_normalized(theme.PANEL))[:3])
    small = emblem.resize((100, 100))
    sidebar.paste(small, (32, 60), small)
    sidebar.save(folder / "sidebar.bmp")
