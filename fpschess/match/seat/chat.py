"""The words that reach a seat, made safe to show: chat, refusals and notices."""

from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.seat.party_lines import PARTY_HELP
from fpschess.match.seat.typed_lines import HELP
from fpschess.match.state import MemberId
from fpschess.match.text import MAX_CHAT, clean, clean_name

MAX_REASON = 400


class SeatChat:
    def __init__(self) -> None:
        self.is_muted = False

    def answer(self, line: str, is_in_party: bool) -> e.Notice | None:
        """For the typed lines that need no referee."""
        match line.strip().lower():
            case "/help":
                return e.Notice(f"{HELP} {PARTY_HELP}" if is_in_party else HELP)
            case "/mute" | "/unmute" as word:
                self.is_muted = word == "/mute"
                return e.Notice("The others’ chat is muted." if self.is_muted else "The chat is back.")
        return None

    def hear(self, message: m.Announcement, me: MemberId) -> list[e.Event]:
        match message:
            case m.Said(member, name, text, is_spectator, is_whisper) if member == me or not self.is_muted:
                return [e.Chat(clean_name(name), clean(text, MAX_CHAT), is_spectator, is_whisper)]
            case m.Declined(kind, by):
                return [e.Declined(kind, by)]
            case m.Refused(reason, code):
                return [e.Rejected(clean(reason, MAX_REASON), clean(code, MAX_REASON))]
            case m.Notice(text):
                return [e.Notice(clean(text, MAX_REASON))]
        return []
