"""What a scene is made of: the room, the board, the arenas and all that moves in them."""
