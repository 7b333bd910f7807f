"""Positions and moves as people write them. What could mean two things is refused, in plain words."""
