"""Shows that one knows a password or a secret, for one purpose, without giving it away."""

import hashlib
import hmac
import unicodedata

LOCKED = "That game needs a password."
TICKET = "ticket"
"""The purpose of a proof that crosses plain HTTP. It gets an offer, never the seat."""


def proof_of(secret: str, purpose: str) -> str:
    key = unicodedata.normalize("NFC", secret).encode(errors="replace")
    return hmac.new(key, purpose.encode(), hashlib.sha256).hexdigest() if secret else ""


def is_proof(proof: str, secret: str, purpose: str) -> bool:
    return bool(secret) and hmac.compare_digest(
        proof.encode(errors="replace"), proof_of(secret, purpose).encode()
    )
