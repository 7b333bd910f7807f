import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from signaling.addresses import Address, AddressError, parse_address
from signaling.interfaces import Interface, ice_addresses, ranked


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("10.0.0.7", "10.0.0.7", 8080),
        ("\t10.0.0.7 \n", "10.0.0.7", 8080),
        ("10.0.0.7 : 9001", "10.0.0.7", 9001),
        ("HTTP://10.0.0.7:9001/info", "10.0.0.7", 9001),
        ("10.0.0.7 ⭐ (wlan0)", "10.0.0.7", 8080),
        ("* 10.0.0.7:8081  (Wi-Fi 2)", "10.0.0.7", 8081),
        ("“10.0.0.7”.", "10.0.0.7", 8080),
        ("10,0,0,7", "10.0.0.7", 8080),
        ("010.000.000.010", "10.0.0.10", 8080),
        ("１０。０。０。７", "10.0.0.7", 8080),
        ("\u200e10.0.0.7", "10.0.0.7", 8080),
        ("LOCALHOST:81", "127.0.0.1", 81),
        ("Study-PC.local", "study-pc.local", 8080),
        ("[fd00::0007]:81", "fd00::7", 81),
        ("::1", "::1", 8080),
    ],
)
def test_an_address_is_read_as_people_type_and_paste_it(typed, host, port):
    assert parse_address(typed) == Address(host, port)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Type the address"),
        ("10.0.7", "four numbers"),
        ("10..0.7", "four numbers"),
        ("10.0.0.256", "256 is over 255"),
        ("10.0.0.7:65536", "out of range"),
        ("10.0.0.7:0", "out of range"),
        ("10.0.0.7:http", "must be a number"),
        ("my friend's pc", "not an address"),
        ("user@host", "not an address"),
        ("a" * 5000, "too long"),
    ],
)
def test_what_is_no_address_is_explained(typed, cause):
    with pytest.raises(AddressError, match=cause):
        parse_address(typed)


@given(st.text(max_size=40) | st.text(alphabet="0129af.:,[]%/ ", max_size=24))
def test_any_text_is_refused_or_gives_an_address_that_reads_back(text):
    with contextlib.suppress(AddressError):
        address = parse_address(text)
        assert 1 <= address.port <= 65535
        assert parse_address(str(address)) == address


def test_the_real_adapter_with_the_default_route_comes_first():
    vpn, docker = Interface("10.8.0.2", "tun0"), Interface("172.17.0.1", "docker0")
    cable, wifi, idle = (
        Interface("10.0.5.2", "eth0"),
        Interface("10.0.0.7", "Wi-Fi"),
        Interface("169.254.3.3", "eth1"),
    )
    assert ranked([idle, docker, vpn, cable, wifi], {wifi.address}) == [wifi, cable, docker, vpn, idle]
    assert ranked([vpn, wifi], {vpn.address}) == [wifi, vpn]


def test_loopback_or_a_bound_address_is_the_only_candidate():
    assert ice_addresses("127.0.0.1", None) == ["127.0.0.1"]
    assert ice_addresses("10.0.0.7", "10.0.0.7") == ["10.0.0.7"]
