"""Who plays a seat besides the window: bots, and the terminal."""
