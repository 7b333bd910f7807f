import pytest

from signaling.listener import ListenError, listen


def test_a_taken_port_gives_way_to_the_next_unless_it_was_asked_for():
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        with listen("127.0.0.1", None, preferred=port) as second:
            assert port < second.getsockname()[1] < port + 20
        with pytest.raises(ListenError, match=f"port {port}: another program uses it"):
            listen("127.0.0.1", port)
