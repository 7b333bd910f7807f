"""What a duel is, and each kind of duel. Pure, and knows no chess."""
