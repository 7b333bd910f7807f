"""What outlives the program: games in SQLite, and settings in TOML."""
