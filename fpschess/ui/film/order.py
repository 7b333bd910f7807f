"""What is to be filmed, and where it goes. It is plain data, so that another process can carry it out."""

from pathlib import Path
from typing import Literal, NamedTuple

from fpschess.store.files.drafts import IfTaken
from fpschess.store.replays import Replay

SUFFIXES = ".mp4", ".gif"

Subject = int | Literal["highlights"]
"""A duel's ply, or the game's best duels."""
Viewpoint = Literal["winner", "following", "attacker", "defender"]


class FilmOrder(NamedTuple):
    replay: Replay
    subject: Subject
    path: Path
    """Its suffix tells the format."""
    camera: Viewpoint = "winner"
    if_taken: IfTaken = "refuse"
