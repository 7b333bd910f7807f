"""Typing a line of text, by keys or with a pad."""
