import asyncio
import secrets

from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from signaling import discovery


def test_an_address_that_is_heard_after_the_others_is_tried_at_once(host, monkeypatch):
    listening = host().wait_for("listening")
    name = secrets.token_hex(4)
    monkeypatch.setattr(discovery, "SERVICE", f"_t{name}._tcp.local.")  # so the host's own is not heard
    monkeypatch.setattr(discovery, "_DEAD_REPROBE_S", 600)

    def advertisement(*addresses):
        return AsyncServiceInfo(
            discovery.SERVICE,
            f"{name}.{discovery.SERVICE}",
            listening["port"],
            properties={"code": listening["code"]},
            server=f"{name}.local.",
            parsed_addresses=list(addresses),
        )

    async def search():
        was_tried, probe = asyncio.Event(), discovery.Finder._probe
        monkeypatch.setattr(discovery.Finder, "_probe", lambda *call: was_tried.set() or probe(*call))
        async with AsyncZeroconf(interfaces=["127.0.0.1"]) as multicast, asyncio.timeout(30):
            await multicast.async_register_service(advertisement("127.0.0.9"), cooperating_responders=True)
            searching = asyncio.create_task(discovery.search("127.0.0.1", 30, listening["code"]))
            await was_tried.wait()
            await multicast.async_update_service(advertisement("127.0.0.9", "127.0.0.1"))
            return await searching

    assert [game.address.host for game in asyncio.run(search())] == ["127.0.0.1"]
