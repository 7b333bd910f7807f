"""The one error that is meant for a player's eyes."""


class FailureError(Exception):
    """The job cannot be done. The message gives the cause and what to do, and needs no traceback."""
