"""The rows in which a party's rules are chosen."""

from msgspec.structs import replace

from fpschess.match.party.formats.registry import FORMATS
from fpschess.match.party.state import MAX_BOARDS, Party, PartyRules
from fpschess.ui.screens.setup.options import Choice, OptionRow, choose
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Ui

_BOARDS = OptionRow(
    "Boards",
    [Choice(each, str(each), "How many games are played at once.") for each in range(1, MAX_BOARDS + 1)],
)
_TEAMS = OptionRow(
    "Teams",
    [
        Choice(False, "Each alone", "Everyone plays their chess and fights their duels."),
        Choice(True, "Teams of two", "One plays the chess, and the other fights the duels."),
    ],
)
_HOST = OptionRow(
    "The host",
    [
        Choice(True, "Plays", "The party goes on while this window is open."),
        Choice(False, "Only hosts", "That leaves one more place for a friend."),
    ],
)


def edit_rules(ui: Ui, rows: Stack, party: Party, may_edit: bool) -> PartyRules:
    """Returns them as they should now be. No format is offered that has too few places."""
    rules, count = party.rules, len(party.contestants)
    formats = [
        Choice(name, each.title, each.summary)
        for name, each in FORMATS.items()
        if each.seats >= count or name == rules.format
    ]
    fields = {"format": OptionRow("Format", formats)} | (
        {} if rules.format == "one-game" else {"boards": _BOARDS, "has_teams": _TEAMS}
    )
    fields["host_plays"] = _HOST
    if rules.format == "winner-stays":
        fields["streak"] = OptionRow(
            "Longest streak",
            _limits((2, 3, 5, rules.streak), "wins", "After so many, the winner too joins the queue."),
        )
        fields["games"] = OptionRow(
            "Ends after", _limits((5, 10, 20, rules.games), "games", "The host can also end it at any time.")
        )
    return replace(
        rules,
        **{field: choose(ui, rows, row, getattr(rules, field), may_edit) for field, row in fields.items()},
    )


def _limits(counts: tuple[int, ...], unit: str, help: str) -> list[Choice]:
    return [Choice(each, f"{each} {unit}" if each else "No limit", help) for each in sorted({0, *counts})]
