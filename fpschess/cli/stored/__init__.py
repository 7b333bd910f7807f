"""The commands for games that have been played: stored ones, and files."""
