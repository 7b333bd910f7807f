"""The letters by which each language names the pieces."""

from typing import NamedTuple

FIGURINES = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNP" * 2, strict=True))


class Language(NamedTuple):
    name: str
    letters: tuple[str, ...]
    """In capitals: the king's, queen's, rook's, bishop's and knight's, then the pawn's if it has one."""

    def piece(self, letter: str) -> str | None:
        """The English letter for one of either case, or for a figurine."""
        if letter.upper() in self.letters:
            return "KQRBNP"[self.letters.index(letter.upper())]
        return FIGURINES.get(letter)


ENGLISH = Language("English", tuple("KQRBNP"))
FOREIGN = tuple(
    Language(name, tuple(letters.split()))
    for name, letters in {
        "German": "K D T L S",  # also Danish, Norwegian, Swedish, Croatian and Serbian
        "French": "R D T F C",
        "Spanish": "R D T A C",  # also Italian and Catalan
        "Portuguese": "R D T B C",
        "Dutch": "K D T L P",
        "Polish": "K H W G S",
        "Czech": "K D V S J",  # also Slovak
        "Hungarian": "K V B F H",
        "Romanian": "R D T N C",
        "Finnish": "K D T L R",
        "Turkish": "Ş V K F A",
        "Russian": "КР Ф Л С К",
    }.items()
)
PIECE_LETTERS = frozenset(letter for language in (ENGLISH, *FOREIGN) for letter in language.letters)
