"""A champion's second ability, named after a chess tactic: a warning that the other sees, then its work."""
