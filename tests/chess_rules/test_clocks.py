import chess
import pytest

from chess_rules.clocks import Clocks, TimeControl


@pytest.mark.parametrize(
    ("text", "control"),
    [("10+0", (600, 0)), ("3 + 2", (180, 2)), ("5", (300, 0)), ("0,5+1", (30, 1)), ("OFF", None)],
)
def test_a_time_control_is_read_and_written_back(text, control):
    parsed = TimeControl.parse(text)
    assert parsed == control
    assert TimeControl.parse(str(parsed or "off")) == parsed


@pytest.mark.parametrize("text", ["", "fast", "0+0", "-1+0", "181+0", "10+181", "10+", "1e3"])
def test_other_text_is_no_time_control(text):
    with pytest.raises(ValueError, match="A clock"):
        TimeControl.parse(text)


def test_only_the_running_clock_counts_down_and_it_stops_at_zero():
    clocks = Clocks.full(TimeControl(60, 0)).switched(chess.WHITE, 100).switched(chess.BLACK, 110)
    assert (clocks.left_ms(chess.WHITE, 125), clocks.left_ms(chess.BLACK, 125)) == (50_000, 45_000)
    assert not clocks.has_flagged(169.9)
    assert clocks.has_flagged(170)
    assert clocks.left_ms(chess.BLACK, 999) == 0
