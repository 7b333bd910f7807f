"""The room: its members, its lobby, and which games are played in it."""
