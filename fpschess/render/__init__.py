"""Draws scenes and the interface with OpenGL 3.3. It knows how things look, not what they mean."""
