"""A game's review in the viewer: its button, its card and its graph."""
