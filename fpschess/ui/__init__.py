"""The window: its loop, its widgets and its screens."""
