"""A game under way, and what it asks."""
