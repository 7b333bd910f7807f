"""The errors that are meant for a player's eyes."""

from os import PathLike


class FailureError(Exception):
    """The job cannot be done. The message gives the cause and what to do, and needs no traceback."""


class UsageError(FailureError):
    """The call itself is wrong."""


class FaultError(FailureError):
    """The program's own mistake has stopped the job."""


def unexpected(error: BaseException, log: PathLike[str]) -> str:
    return f"FPS Chess ran into a fault of its own ({type(error).__name__}). The details are in {log}."
