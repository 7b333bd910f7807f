"""How messages cross a link, also to a program of another version."""
