"""The drawing of the interface, over the scene."""
