"""The duels of turns, as things on the board. All are seen from White's end, which is at +z."""
