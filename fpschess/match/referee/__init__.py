"""The only authority in a room: it hears every link, and says what has happened."""
