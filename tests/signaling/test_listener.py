import errno
import types

import pytest

from signaling import listener
from signaling.interfaces import Interface
from signaling.listener import ListenError, listen


def test_a_taken_port_gives_way_to_the_next_unless_it_was_asked_for():
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        with listen("127.0.0.1", None, preferred=port) as second:
            assert port < second.getsockname()[1] < port + 20
        with pytest.raises(ListenError, match=f"port {port}: another program uses it"):
            listen("127.0.0.1", port)


@pytest.mark.parametrize("held", ["0.0.0.0", "::", "127.0.0.1", "192.168.1.20"])
def test_where_servers_may_share_a_port_another_on_any_of_our_addresses_is_noticed(monkeypatch, held):
    """A mock of macOS's and Windows's rule. The packages' tests meet the rule itself, under Wine."""

    def create_server(address, **_):
        if address == (held, 8080):
            raise OSError(errno.EADDRINUSE, "Address already in use")
        if address[0] == "169.254.7.7":
            raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")
        return types.SimpleNamespace(port=address[1], close=lambda: None)

    adapters = [Interface("169.254.7.7", "Unplugged"), Interface("192.168.1.20", "Wi-Fi")]
    monkeypatch.setattr(listener, "list_interfaces", lambda: adapters)
    monkeypatch.setattr(listener, "sys", types.SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(listener.socket, "create_server", create_server)
    assert listen(None, None).port == 8081
