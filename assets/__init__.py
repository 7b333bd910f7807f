"""Shaders, arena files, and the code that generates meshes, textures and sounds."""
