import random

from battle.arena.state import Fighter
from fpschess.ui.duel.arena.camera import over_both


def test_a_spectators_free_camera_begins_with_both_fighters_in_sight():
    chance = random.Random(1)
    for _ in range(200):
        fighters = [Fighter(chance.uniform(-20, 20), 0, chance.uniform(-20, 20)) for _ in range(2)]
        for each in fighters:
            x, y = over_both(*fighters).project((each.x, 1, each.z), (4, 3))
            assert (0 < x < 4, 1 < y < 2) == (True, True)
