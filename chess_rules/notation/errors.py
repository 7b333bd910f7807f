"""Why a text was refused. Each message is a sentence for the player."""


class NotationError(ValueError):
    """Text that is not a position, or not a move that can be played."""


class AmbiguousError(NotationError):
    """Text that fits more than one legal move."""
