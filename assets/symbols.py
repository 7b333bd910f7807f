"""The pieces as flat symbols: SVG shapes in a square of 100, the hindmost first."""

_FOOT = '<rect x="22" y="79" width="56" height="10" rx="4"/>'
_BAND = '<rect x="27" y="70" width="46" height="9" rx="2"/>'
_PEARLS = "".join(
    f'<circle cx="{x}" cy="{y}" r="5.5"/>' for x, y in ((13, 30), (30, 20), (50, 15), (70, 20), (87, 30))
)
_SHAPES = {
    "pawn": (
        '<path d="M27 89C26 73 39 69 42 55H58C61 69 74 73 73 89Z"/>'
        '<circle cx="50" cy="35" r="13"/><rect x="35" y="47" width="30" height="9" rx="4.5"/>'
    ),
    "knight": (
        '<path d="M30 79C30 64 46 61 48 47C43 52 37 52 32 57C28 62 23 62 20 59C14 57 13 52 16 47'
        'C21 39 25 31 31 24L30 11L40 19L47 9L50 20C72 23 80 48 77 79Z"/>'
        '<circle cx="35" cy="34" r="1.6" fill="#000"/><path d="M56 31C65 38 68 52 68 68" fill="none"/>'
        '<rect x="24" y="79" width="58" height="10" rx="4"/>'
    ),
    "bishop": (
        '<path d="M33 79C39 76 41 72 41 68H59C59 72 61 76 67 79Z"/>'
        '<path d="M50 19C30 34 26 50 37 62H63C74 50 70 34 50 19Z"/><path d="M60 30L48 47" fill="none"/>'
        f'<circle cx="50" cy="14" r="5.5"/><rect x="33" y="61" width="34" height="8" rx="4"/>{_FOOT}'
    ),
    "rook": (
        '<path d="M27 79L33 70H67L73 79Z"/><path d="M33 70L35 39H65L67 70Z"/>'
        f'<path d="M35 39L26 32V15H37V23H44V15H56V23H63V15H74V32L65 39Z"/>{_FOOT}'
    ),
    "queen": (
        '<path d="M28 70L13 30L32 52L30 20L44 49L50 15L56 49L70 20L68 52L87 30L72 70Z"/>'
        f"{_PEARLS}{_BAND}{_FOOT}"
    ),
    "king": (
        '<path d="M46 6H54V13H61V21H54V32H46V21H39V13H46Z"/>'
        '<path d="M50 50C40 30 13 34 13 50C13 60 24 63 29 70H71C76 63 87 60 87 50C87 34 60 30 50 50Z"/>'
        f'<path d="M50 70V59C39 45 40 30 50 30C60 30 61 45 50 59Z"/>{_BAND}{_FOOT}'
    ),
}


def symbol_svg(name: str, size_px: int) -> bytes:
    """White, with black lines."""
    return (
        f'<svg width="{size_px}" height="{size_px}" viewBox="0 0 100 100"><g fill="#fff" stroke="#000" '
        f'stroke-width="3.6" stroke-linejoin="round" stroke-linecap="round">{_SHAPES[name]}</g></svg>'
    ).encode()
