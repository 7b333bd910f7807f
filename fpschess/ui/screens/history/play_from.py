"""Play from here: a position of the viewer becomes the start of a new game."""

from msgspec.structs import replace

from chess_rules.board import DuelBoard, Variant
from fpschess.match.options import Options, color_of
from fpschess.ui.app import App, Screen
from fpschess.ui.dialogs import ask
from fpschess.ui.screens.connect.table import open_host
from fpschess.ui.screens.setup.local import BotScreen, CouchScreen
from fpschess.ui.widgets import Look
from fpschess.wiring.host.hosting import HostPlan

_ANSWERS: list[tuple[str, Look]] = [
    ("Cancel", "plain"),
    ("Host a game", "plain"),
    ("Two players here", "plain"),
    ("Play a bot", "primary"),
]


def ask_whom_to_play(app: App, variant: Variant, board: DuelBoard, back: Screen) -> bool:
    """Says whether it has been answered. The player gets the side that is to move."""

    def from_here(options: Options) -> Options:
        return replace(
            options,
            fen=board.fen(),
            rules=variant.rules,
            chess960=variant.is_chess960,
            color=color_of(board.turn),
        )

    text = f"A new game starts from this position, with {color_of(board.turn).title()} to move."
    answer, settings = ask(app.ui, "Play from here", text, _ANSWERS, escape="Cancel"), app.settings
    if answer == "Play a bot":
        app.show(BotScreen(from_here(settings.solo.options()), back))
    elif answer == "Two players here":
        app.show(CouchScreen(app, from_here(settings.solo.options()), back))
    elif answer == "Host a game":
        open_host(
            app,
            HostPlan(
                from_here(settings.lobby.options()), admits_spectators=settings.network.admits_spectators
            ),
        )
    return answer is not None
