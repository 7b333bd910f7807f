"""The keyboard, the mouse and pads, and how they become a player's actions."""
