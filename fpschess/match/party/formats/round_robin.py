"""Everyone plays everyone once, by Berger's tables."""

from collections.abc import Collection, Iterator

from fpschess.match.party.formats.colors import balanced
from fpschess.match.party.state import EntrantId, Pairing, Party


def berger(size: int) -> Iterator[Pairing]:
    """For an even number. The last stays in place, and the others move half way round at each round."""
    last = size - 1
    for index in range(last):
        pivot = index * (size // 2) % last
        yield Pairing(index + 1, *((last, pivot) if index % 2 else (pivot, last)))
        for step in range(1, size // 2):
            yield Pairing(index + 1, (pivot + step) % last, (pivot - step) % last)


def schedule(founders: int, entrants: int) -> list[Pairing]:
    """The first latecomer takes the bye's place. Any other catches up, with one game in each round."""
    size = founders + founders % 2
    pairings = [each for each in berger(size) if max(each.white, each.black) < entrants]
    for latecomer in range(size, entrants):
        for other in range(latecomer):
            sides = balanced(latecomer, other, [(each.white, each.black) for each in pairings])
            pairings.append(Pairing(other + 1, *sides))
    return sorted(pairings, key=lambda each: each.round)


def upcoming(party: Party, free: Collection[EntrantId]) -> list[Pairing]:
    met = {each.entrants for each in party.fixtures}
    pairings = schedule(party.founders, len(party.entrants))
    return [each for each in pairings if (each.white, each.black) not in met]


def sonneborn_berger(party: Party, entrant: EntrantId) -> float:
    """The points of those that it beat, and half the points of those that it drew with."""

    def points(one: EntrantId) -> float:
        return sum(each.points(one) for each in party.results if one in each.entrants)

    own = (each for each in party.results if entrant in each.entrants)
    return sum(each.points(entrant) * points(each.opponent(entrant)) for each in own)
