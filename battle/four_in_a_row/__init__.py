"""Four in a row as a kind of duel. The attacker drops the first disc."""
