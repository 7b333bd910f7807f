"""What lets someone into a room: its password, and each member's secret.

The password is never sent, and a secret only once, encrypted, in the welcome. A hello carries a proof of
each that holds only on its own link, so it opens nothing for a false host.
"""

from collections.abc import Callable, Mapping

from fpschess.match import messages as m
from fpschess.match.allowance import Allowance
from fpschess.match.protocol.proofs import LOCKED, TICKET, is_proof
from fpschess.match.state import MemberId

GUESSES, GUESS_EVERY_S = 5, 10

_MAX_ORIGINS = 256


class Admission:
    def __init__(
        self, new_secret: Callable[[], str], password: str, secrets: Mapping[MemberId, str], key: str = ""
    ) -> None:
        self.password = password
        self.secrets = dict(secrets)
        self.key = key or new_secret()
        """Seals the games. No member ever has it."""
        self._new_secret = new_secret
        self._guesses: dict[str, Allowance] = {}
        self._all_guesses = Allowance(per_s=1, burst=6 * GUESSES)

    def issue_secret(self, member: MemberId) -> str:
        self.secrets[member] = self._new_secret()
        return self.secrets[member]

    def holder_of(self, ticket: str) -> MemberId | None:
        return self.prover_of(ticket, TICKET)

    def prover_of(self, proof: str, binding: str) -> MemberId | None:
        return next((each for each, secret in self.secrets.items() if is_proof(proof, secret, binding)), None)

    def password_refusal(self, proof: str, binding: str, origin: str, now: float) -> m.Farewell | None:
        if not self.password:
            return None
        if not proof:
            return m.Farewell("password", LOCKED)
        if len(self._guesses) > _MAX_ORIGINS:
            del self._guesses[next(iter(self._guesses))]
        own = self._guesses.setdefault(origin, Allowance(1 / GUESS_EVERY_S, GUESSES))
        if not (own.has_room(now) and self._all_guesses.has_room(now)):
            return m.Farewell(
                "password", f"Too many wrong passwords. Wait {GUESS_EVERY_S} seconds, then try again."
            )
        if is_proof(proof, self.password, binding):
            return None
        own.take(now)
        self._all_guesses.take(now)
        return m.Farewell("password", "That password is wrong.")
