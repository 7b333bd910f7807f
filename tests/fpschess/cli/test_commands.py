import json

from fpschess.cli.commands import carry_out


def test_a_file_that_is_dragged_onto_the_program_is_replayed(tmp_path, capsys):
    (path := tmp_path / "club night.PGN").write_text("1. e4 e5 *")
    assert carry_out([str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["plies"] == 2


def test_a_word_that_is_neither_a_file_nor_a_command_is_told_the_commands(capsys):
    assert carry_out(["192.168.1.5"]) == 2
    assert "join" in capsys.readouterr().err
