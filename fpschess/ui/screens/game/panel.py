"""The panel, the status line and the open offer of a live game."""

from fpschess.match import messages as m
from fpschess.match.game import moves
from fpschess.match.game.offers import plies_to_take_back
from fpschess.match.options import COLORS, Color, opposite, turn_of
from fpschess.match.presets import game_name
from fpschess.match.refusals import RefusedError
from fpschess.match.seat.view import View
from fpschess.match.state import Offer
from fpschess.match.verdicts import points_text, verdict
from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.board.display import MARGIN, PANEL_WIDTH, board_at, board_shown
from fpschess.ui.board.live_board import LiveBoard
from fpschess.ui.board.move_list import Duelists
from fpschess.ui.board.panel import PlayerCard, draw_cards, draw_status, open_panel
from fpschess.ui.board.stakes import STAKES_HEIGHT
from fpschess.ui.board.stepper import last_move_text
from fpschess.ui.chat.panel import ChatPanel
from fpschess.ui.duel.ending.card import EndingCard
from fpschess.ui.screens.connect.members import watching_text
from fpschess.ui.screens.game.dialogs import GameDialogs
from fpschess.ui.screens.game.result import share_text, terms
from fpschess.ui.widgets import Ui
from fpschess.wiring.table import Table

_OFFERS = {
    "draw": "offers a draw",
    "takeback": "asks to take a move back",
    "rematch": "would like a rematch",
    "pause": "offers a pause",
}
_LEAST_OFFER_HEIGHT, _ANSWER_HEIGHT = 104, 34
_OFFER_STYLE = theme.SMALL._replace(weight="bold")
_CHAT_SHARE = 0.42


class GamePanel:
    def __init__(self, table: Table, board: LiveBoard, dialogs: GameDialogs, chat: ChatPanel) -> None:
        self._table, self._board, self._dialogs, self._chat = table, board, dialogs, chat

    def draw(self, app: App, view: View, ending: EndingCard | None) -> None:
        ui, layout, board = app.ui, open_panel(app.ui), self._board
        draw_players(app, view, board)
        moves = layout.moves
        if not view.room.company:
            moves = moves._replace(height=max(STAKES_HEIGHT, round(moves.height * (1 - _CHAT_SHARE))))
            self._chat.draw(
                app, view, moves._replace(y=moves.bottom + 8, height=layout.moves.bottom - moves.bottom - 8)
            )
        if board.stakes:
            moves = ui.notice_area = moves.below(board.stakes.draw(ui, moves).bottom + 8)
        elif (
            (offer := view.game.offer)
            and not (view.room.company or view.is_watching)
            and (view.is_mover or offer.kind == "pause")
        ):
            moves = self._draw_offer(ui, view, offer, moves)
        elif ending and not board.is_looking_back:
            moves = moves.below(ending.draw(ui).bottom + 8)
        board.stepper.draw(app, moves, view.entries)
        self._draw_buttons(app, view, layout.buttons)

    def _draw_buttons(self, app: App, view: View, row: Rect) -> None:
        ui, game = app.ui, view.game
        if view.is_watching and game.phase == "playing":
            if ui.button(row, "Back to the party" if view.party else "Stop watching"):
                self._dialogs.asked = "leave"
            return
        if game.phase != "playing":
            if ui.button(row, "What next?", "primary"):
                self._dialogs.asked = "result"
            return
        if view.is_mover:
            self._draw_movers_buttons(app, view, row)
        else:
            ui.canvas.text("You fight the duels", row.centre, theme.BODY, theme.QUIET, "centre")

    def _draw_movers_buttons(self, app: App, view: View, row: Rect) -> None:
        ui, game = app.ui, view.game
        takeback, draw, give_up = row.columns(3, gap=6)
        if ui.button(takeback, "Takeback", is_enabled=not game.offer and _can_take_back(view)):
            self._table.submit(m.Propose("takeback"))
        if ui.button(draw, "Draw", is_enabled=not game.offer):
            self._dialogs.offer_draw(view)
        if moves.can_abort(game) and not view.party:
            if ui.button(give_up, "Abort"):
                self._table.submit(m.Abort())
        elif ui.button(give_up, "Resign", name="panel resign"):
            self._dialogs.asked = "resign"

    def _draw_offer(self, ui: Ui, view: View, offer: Offer, area: Rect) -> Rect:
        """At the foot of that area, as tall as its words need. Returns the room that is left."""
        name, is_own = view.game.name(view.opponent_color), offer.by == view.color
        words = f"{name} {_OFFERS[offer.kind]}{terms(view, offer.handicap)}."
        words = f"Waiting for {name} to answer about the {offer.kind}…" if is_own else words
        height = (
            ui.paragraph_height(words, area.width - 20, _OFFER_STYLE)
            + 20
            + (_ANSWER_HEIGHT + 6) * (not is_own)
        )
        rect = area.below(area.bottom - max(_LEAST_OFFER_HEIGHT, height))
        ui.canvas.box(rect, theme.GOLD, theme.RADIUS, outline=1.5)
        inner = rect.inset(10)
        ui.paragraph(words, inner, _OFFER_STYLE, theme.QUIET if is_own else theme.TEXT)
        if not is_own:
            self._draw_answers(ui, offer, inner.below(inner.bottom - _ANSWER_HEIGHT))
        return area._replace(height=area.height - rect.height - 8)

    def _draw_answers(self, ui: Ui, offer: Offer, row: Rect) -> None:
        decline, accept = row.columns(2, gap=6)
        if ui.button(decline, "Decline"):
            self._table.submit(m.Reply(offer.number, accept=False))
        if ui.button(accept, "Accept", "primary"):
            self._table.submit(m.Reply(offer.number, accept=True))


def _can_take_back(view: View) -> bool:
    try:
        return bool(
            plies_to_take_back(
                view.game, board_at(view.options.variant, view.fen), view.color, view.room.is_couch
            )
        )
    except RefusedError:
        return False


def left_ms(view: View, color: Color, now: float) -> int | None:
    """A guest that has lost the host shows the clocks as they were then."""
    clocks = view.game.clocks
    return clocks and clocks.left_ms(turn_of(color), view.referee_time(view.host_lost_at or now))


def draw_players(app: App, view: View, board: LiveBoard) -> None:
    """The spoils are those of the position that is shown. The clocks are always the present's."""
    shown = view.entries[: board.stepper.ply]
    position = board_shown(view.options.variant, view.options.fen, shown)
    cards = (_card(view, color, app.now) for color in COLORS)
    draw_cards(app.ui, cards, board.display.rig.is_white_side, position, shown)


def _card(view: View, color: Color, now: float) -> PlayerCard:
    game = view.game
    player, other = game.team(color), game.team(opposite(color))
    percent = game.options.handicap[COLORS.index(color)]
    score = f"Score {points_text(player.points)}" if player.points or other.points else ""
    handicap = share_text(game.options, percent) if percent != 100 and game.options.duel != "off" else ""
    is_to_move = game.phase == "playing" and view.turn == color and not game.duel
    return PlayerCard(
        player.name, player.avatar, color, is_to_move, left_ms(view, color, now), score, handicap
    )


def draw_standing(app: App, view: View, board: LiveBoard) -> None:
    """Along the top of the board: whose move it is, and who watches."""
    if board.is_looking_back:
        move, _ = last_move_text(view.entries[: board.stepper.ply], Duelists.of(view.game))
        how = f"Press {app.actions.name('confirm')}" if app.actions.pad else "Click the board"
        detail = "It is your move. " * view.may_move + f"{how} to return."
        status = draw_status(app.ui, f"Looking back: {move}", detail, theme.PAST)
    else:
        status = _draw_status(app, view)
    _draw_spectators(app, view, status)


def _draw_spectators(app: App, view: View, status: Rect) -> None:
    """Beside the status, or below it where long names leave no room."""
    if text := watching_text(view.room):
        canvas = app.ui.canvas
        text = canvas.shortened(text, theme.SMALL, 300)
        width = canvas.width(text, theme.SMALL) + 24
        rect = Rect(app.ui.screen.width - PANEL_WIDTH - 2 * MARGIN - width, MARGIN, width, 30)
        rect = rect._replace(y=status.bottom + 8) if rect.x < status.right + 8 else rect
        canvas.box(rect, theme.GLASS, theme.RADIUS)
        canvas.text(text, rect.centre, theme.SMALL, theme.QUIET, "centre")


def _draw_status(app: App, view: View) -> Rect:
    game, board = view.game, board_at(view.options.variant, view.fen)
    if game.outcome:
        return draw_status(app.ui, "Game over", verdict(game.outcome), theme.QUIET)
    if game.options.duels_only:
        return draw_status(app.ui, game_name(game.options), "", theme.QUIET)
    is_onlooker = view.is_watching or view.room.is_couch
    is_own = view.turn == view.color and not is_onlooker
    headline = (
        ("Your move" if view.is_mover else "Your partner’s move")
        if is_own
        else f"{game.name(view.turn)} to move"
    )
    detail = f"You {'play' if view.is_mover else 'fight for'} {view.color.title()}"
    accent = theme.GOLD if is_own and view.is_mover else theme.QUIET
    if is_onlooker:
        detail = (
            f"{view.turn.title()}’s turn"
            if view.room.is_couch
            else "Paused: a player is away"
            if game.absences
            else "You are watching"
        )
    if board.exposed_king_mask() and is_onlooker:
        detail, accent = "A king is open to attack!", theme.BAD
    elif board.exposed_king_mask():
        detail, accent = "You can attack the king!" if is_own else "Your king is open to attack!", theme.BAD
    elif board.is_check():
        detail, accent = "Check!", theme.BAD
    return draw_status(app.ui, headline, detail, accent)
