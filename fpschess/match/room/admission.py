"""Who may sit down as the guest.

The password is never sent, and a seat's secret only once, encrypted, when the seat is first given. A
hello carries a proof of each that holds only on its own link, so it opens nothing for a false host.
"""

import hashlib
import hmac
import unicodedata
from collections.abc import Callable

from fpschess.match import messages as m
from fpschess.match.referee.connection import Allowance, Member

FULL = "That game already has two players."
LOCKED = "That game needs a password."
GUESSES, GUESS_EVERY_S = 5, 10

_MAX_ORIGINS = 256


def proof_of(secret: str, binding: str) -> str:
    key = unicodedata.normalize("NFC", secret).encode(errors="replace")
    return hmac.new(key, binding.encode(), hashlib.sha256).hexdigest() if secret else ""


def ticket_for(secret: str) -> str:
    """Shows over plain HTTP that a full game's seat is ours. It gets an offer, never the seat."""
    return proof_of(secret, "ticket")


class Admission:
    def __init__(self, new_secret: Callable[[], str], secret: str = "", password: str = "") -> None:
        self.secret = secret
        """The guest's, with which it takes its seat back."""
        self.password = password
        self._new_secret = new_secret
        self._guesses: dict[str, Allowance] = {}
        self._all_guesses = Allowance(per_s=1, burst=6 * GUESSES)

    def renew_secret(self) -> str:
        self.secret = self._new_secret()
        return self.secret

    def accepts_ticket(self, ticket: str) -> bool:
        return self._proves(ticket, self.secret, "ticket")

    def owns_seat(self, member: Member, hello: m.Hello) -> bool:
        return self._proves(hello.seat_proof, self.secret, member.arrival.binding)

    def password_refusal(self, member: Member, hello: m.Hello, now: float) -> m.Farewell | None:
        if not self.password:
            return None
        if not hello.password_proof:
            return m.Farewell("password", LOCKED)
        if len(self._guesses) > _MAX_ORIGINS:
            del self._guesses[next(iter(self._guesses))]
        own = self._guesses.setdefault(member.arrival.origin, Allowance(1 / GUESS_EVERY_S, GUESSES))
        if not (own.has_room(now) and self._all_guesses.has_room(now)):
            return m.Farewell(
                "password", f"Too many wrong passwords. Wait {GUESS_EVERY_S} seconds, then try again."
            )
        if self._proves(hello.password_proof, self.password, member.arrival.binding):
            return None
        own.take(now)
        self._all_guesses.take(now)
        return m.Farewell("password", "That password is wrong.")

    @staticmethod
    def _proves(proof: str, secret: str, binding: str) -> bool:
        return bool(secret) and hmac.compare_digest(
            proof.encode(errors="replace"), proof_of(secret, binding).encode()
        )
