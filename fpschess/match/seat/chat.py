"""The words that reach a seat, made safe to show: chat, refusals and notices."""

from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.seat.mirror import Mirror
from fpschess.match.seat.typed_lines import HELP
from fpschess.match.text import MAX_CHAT, clean, clean_name

MAX_REASON = 400


class SeatChat:
    def __init__(self) -> None:
        self.is_muted = False
        self.spectators = 0

    def answer(self, line: str) -> e.Notice | None:
        """For the typed lines that need no referee."""
        match line.strip().lower():
            case "/help":
                return e.Notice(HELP)
            case "/mute" | "/unmute" as word:
                self.is_muted = word == "/mute"
                return e.Notice("The others’ chat is muted." if self.is_muted else "The chat is back.")
        return None

    def hear(self, message: m.Announcement, mirror: Mirror, own_name: str) -> list[e.Event]:
        match message:
            case m.Said(role, name, text):
                is_own = (role, name) == (None, own_name) if mirror.is_watching else role == mirror.role
                is_heard = is_own or not self.is_muted
                return [e.Chat(clean_name(name), clean(text, MAX_CHAT), role is None)] if is_heard else []
            case m.Watched(self.spectators):
                return []
            case m.Watched(spectators):
                self.spectators = spectators
                return [e.Spectators(spectators)]
            case m.Declined(kind, by):
                return [e.Declined(kind, mirror.state.color(by))]
            case m.Refused(reason):
                return [e.Rejected(clean(reason, MAX_REASON))]
            case m.Notice(text):
                return [e.Notice(clean(text, MAX_REASON))]
        return []
