"""Why a duel ended as it did, and the card that says so."""
