import base64
import contextlib
import textwrap
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from signaling.addresses import Address, parse_target
from signaling.codes import ALPHABET, new_code
from signaling.invites import IncompleteError, InviteError, Letter, read_letter, write_letter

LETTER = Letter(
    1, "0.1.0", "K7QX2M", "ab12", "v=0\r\n" + "".join(f"a=x:{number**5}\r\n" for number in range(30))
)
TEXT = write_letter("invite", LETTER)


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        f'[21:04] Sam: here you go "{TEXT}" see you in a sec',
        "\r\n".join(f"> {line}" for line in textwrap.wrap(TEXT, 9, break_on_hyphens=False)),
        "```\n" + "\u200b\n&gt; ".join(textwrap.wrap(TEXT, 40)) + "\n```",
        f"“{write_letter('invite', Letter(1, '', '', 'old', ''))}” no, this one: {TEXT}",
    ],
    ids=range(5),
)
def test_what_a_chat_adds_does_no_harm(text):
    assert read_letter("invite", text) == LETTER


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("reply", TEXT, "That is the invite"),
        ("invite", "hello", "no FPS Chess invite"),
        ("invite", TEXT[:-12], "cut short"),
        ("invite", TEXT[:-12] + "AAAA" + TEXT[-8:], "damaged"),
        ("invite", "FPSCHESS-INVITE:" + base64.b64encode(zlib.compress(bytes(10**7))).decode(), "damaged"),
        ("invite", TEXT * 200, "too long"),
    ],
    ids=range(6),
)
def test_anything_else_is_explained(kind, text, cause):
    with pytest.raises(InviteError, match=cause):
        read_letter(kind, text)


def test_every_beginning_of_one_asks_for_more():
    for length in range(len("FPSCHESS-INVITE:"), len(TEXT) - 3):
        with pytest.raises(IncompleteError):
            read_letter("invite", TEXT[:length])


@given(st.integers(0, len(TEXT)), st.text(max_size=8))
def test_no_change_turns_it_into_another_letter(at, inserted):
    with contextlib.suppress(InviteError):
        assert read_letter("invite", TEXT[:at] + inserted + TEXT[at + 1 :]) == LETTER


def test_a_code_is_read_however_it_is_typed_and_a_name_is_not_one():
    assert {parse_target(text) for text in ("K7QX2M", "k7q x2m", " K7Q-X2M\n", '"k7qx2m"')} == {"K7QX2M"}
    assert parse_target("heaven") == Address("heaven")
    assert all(parse_target(code := new_code()) == code for _ in range(200))
    assert not set(ALPHABET) & set("O0IL1S5B8Z")
