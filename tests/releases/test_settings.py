import msgspec
import pytest

from fpschess.store.settings_file import SettingsFile
from tests.releases.fixtures import RELEASES, load
from tests.releases.shapes import cut_to


@pytest.mark.parametrize("release", RELEASES)
def test_every_setting_of_the_release_keeps_its_value_also_through_a_save(tmp_path, release):
    recorded, path, warnings = load("settings", release), tmp_path / "settings.toml", []
    path.write_text(recorded["file"], encoding="utf-8")
    file, values = SettingsFile(path, warnings.append), recorded["values"]
    assert cut_to(msgspec.to_builtins(file.current), values) == values

    values["sound"]["master"] = 36
    file.change("sound", master=36)
    file.save()
    assert cut_to(msgspec.to_builtins(SettingsFile(path, warnings.append).current), values) == values
    assert warnings == []
