"""Quick draw as a kind of duel: a lamp shows colours, and only one of them is the signal to fire."""
