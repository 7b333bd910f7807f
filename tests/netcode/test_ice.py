import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fpschess.failure import FailureError
from fpschess.wiring.links.ice_source import IceSource
from netcode.ice.config import parse_ice_config
from netcode.ice.servers import IceConfig, IceConfigError, Server
from netcode.link import PeerError
from netcode.webrtc import sdp

ENTRY = '{"urls": "turn:relay.test", "username": "me", "credential": "hunter2"}'
RELAY = Server("turn", "relay.test", 3478, "udp", "me", "hunter2")


@pytest.mark.parametrize(
    "text",
    [
        f'{{"iceServers": [{ENTRY}], "iceCandidatePoolSize": 2}}',
        f"[{ENTRY}]",
        ENTRY,
        ENTRY.replace("urls", "url"),
        "const config = {\n  iceServers: [ // ours\n    {urls: ['turn:relay.test:3478'], "
        "username: 'me', credential: 'hunter2',},\n  ],\n};",
        f"iceServers: [{ENTRY}],",
        f"```json\n[{ENTRY}]\n```",
        "{“urls”:\u00a0“TURN:relay.test?transport=udp”, “username”: “me”, “credential”: “hunter2”}",
    ],
)
def test_a_configuration_is_read_however_it_was_pasted(text):
    assert parse_ice_config(text) == IceConfig((RELAY,), is_relay_only=False)


REST = '{"username": "me", "password": "hunter2", "ttl": 86400, "uris": ["turn:relay.test"]}'


@pytest.mark.parametrize(
    "text",
    [
        f'{{"account_sid": "AC0", "ice_servers": [{ENTRY}], "password": "other", "ttl": "86400"}}',
        f'{{"v": {{"iceServers": {ENTRY}}}, "s": "ok"}}',
        f'{{"success": true, "errors": [], "result": {{"data": {{"iceServers": [{ENTRY}]}}}}}}',
        f'{{"url": "https://api.test/v1", "servers": [{ENTRY}]}}',
        f'[{{"iceServers": {{"iceServers": [{ENTRY}]}}}}]',
        f'{{"iceServers": [{ENTRY}], "ice_servers": [{ENTRY}]}}',
        json.dumps({"statusCode": 200, "body": f'{{"iceServers": [{ENTRY}]}}'}),
        REST,
        '{"IceServerList": [{"Uris": ["turn:relay.test"], "Username": "me", "Password": "hunter2"}]}',
        f'HTTP/2 201 \r\nnel: {{"max_age": 1}}\r\nvary: origin\r\n\r\n{{"iceServers": {ENTRY}}}',
        f"```js\nice_servers: [{ENTRY}];\n```",
        '{"data": {"username": "me", "password": "hunter2", "servers": ["turn:relay.test"]}}',
        "urls: ['turn:relay.test'],\nusername: 'me',\ncredential: 'hunter2'",
    ],
    ids=range(13),
)
def test_a_providers_whole_reply_is_read_as_it_came(text):
    assert parse_ice_config(text) == IceConfig((RELAY,), is_relay_only=False)


@pytest.mark.parametrize(
    "text",
    [
        f'{{"ice_servers": [{ENTRY}], "ice_transport_policy": "relay"}}',
        f'{{"iceTransportPolicy": "relay", "data": {{"ice_servers": [{ENTRY}]}}}}',
        f'{{"iceServers": [{ENTRY}], "iceTransports": "relay"}}',
        f"iceTransportPolicy: 'relay',\niceServers: [{ENTRY}]",
    ],
)
def test_the_wish_to_use_only_the_relay_is_never_lost(text):
    assert parse_ice_config(text) == IceConfig((RELAY,), is_relay_only=True)


def test_a_login_that_json_has_escaped_is_the_same_login():
    (server,) = parse_ice_config(
        json.dumps({"urls": "turn:a.test", "username": "Zoe\u0308 🎨", "credential": "a/b"})
    ).servers
    assert (server.username, server.credential) == ("Zoë 🎨", "a/b")


def test_every_url_is_kept_with_its_transport():
    urls = (
        '["stun:a.test:19302", "turn:[::1]?transport=tcp", "turns:b.test", "turns:b.test:443?transport=tcp"]'
    )
    config = parse_ice_config(
        f"{{iceServers: [{{urls: {urls}, username: 1, credential: 2}}], iceTransportPolicy: 'relay'}}"
    )
    assert config.is_relay_only
    assert list(map(str, config.servers)) == [
        "STUN server a.test:19302 (UDP)",
        "TURN server [::1]:3478 (TCP)",
        "TURN server b.test:5349 (TLS)",
        "TURN server b.test:443 (TLS)",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hunter2", "should look like"),
        ('[\n{"credential": "hunter2" "urls": 1}]', r"not valid JSON \(line 2"),
        ('[{"urls": "turn:relay.test", "username": "hunter2"}]', 'has no "credential"'),
        ('[{"urls": "turn:relay.test", "credential": "hunter2"}]', 'has no "username"'),
        ('{"iceServers": [{"urls": "stun:a.test"}], "iceTransportPolicy": "relay"}', "names no TURN server"),
        ('{"iceServers": [], "iceTransportPolicy": "hunter2"}', "neither"),
        ('[{"urls": "turn:me:hunter2@relay.test"}]', "a URL of server 1"),
        ('[{"urls": "stun:a.test:99999"}]', "a URL of server 1"),
        (f"[{ENTRY}, {{}}]", 'server 2 has no "urls"'),
        (str([{"urls": f"stun:a.test:{port}"} for port in range(1, 30)]), "more than 16 URLs"),
        ("[" * 9000, "longer than"),
        ("[" * 900 + "]", "not valid JSON"),
        ('{"code": 20003, "message": "hunter2", "status": 401}', "error message from the provider"),
        ('{"v": "hunter2", "s": "error"}', "error message from the provider"),
        ('{"error": "hunter2", "iceServers": []}', "error message from the provider"),
        ('{"username": "me", "password": "hunter2"}', 'no "iceServers" and no "urls"'),
        ('{"data": {"ice_servers": [{"urls": "turn:a.test", "username": "hunter2"}]}}', 'no "credential"'),
        (f'{{"eu": {{"iceServers": [{ENTRY}]}}, "us": {{"iceServers": [{REST}]}}}}', "more than one list"),
        (f'{{"iceServers": [{ENTRY}, {{"urls": "stun:', "a part of it is missing"),
        ('{"urls": "stun:a.test", "urls": "stun:hunter2"}', "two values"),
        ('{"urls": "turn:a.test", "username": "hunter2", "credential": 1.50}', "must be a text"),
        (r'{"urls": "turn:a.test", "username": "me", "credential": "hunter2\ud83d"}', "a broken one"),
        (" \n", "it is empty"),
        (f"c = {{iceServers: [{ENTRY}]}};\nc.iceTransportPolicy = 'relay';", "outside the braces"),
        (f'{{"iceServers": [{{"urls": "stun:a.test"}}], "turnServers": [{ENTRY}]}}', "more than one list"),
        (ENTRY.replace("{", '{"port": 443, '), '"port" of server 1 belongs in its URL'),
    ],
    ids=range(26),
)
def test_a_refusal_names_its_cause_and_no_credential(text, cause):
    with pytest.raises(IceConfigError, match=cause) as refusal:
        parse_ice_config(text)
    assert "hunter2" not in str(refusal.value)


def test_no_repr_holds_a_credential():
    source = IceSource.find(None, ENTRY)
    assert "hunter2" not in repr(source) + repr(source.load())


@given(
    st.lists(
        st.sampled_from([*"{}[],:'\n", "iceServers", "urls", "'stun:a'", "'turn:a'", "null", "1", "username"])
        | st.text(max_size=2)
    )
)
def test_any_text_is_read_or_refused(pieces):
    with contextlib.suppress(IceConfigError):
        assert all(server.host for server in parse_ice_config("".join(pieces)).servers)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_flag_comes_before_the_environment_and_that_before_the_settings(tmp_path, monkeypatch, encoding):
    def host(flag, **more):
        return IceSource.find(flag, "[{urls: 'stun:settings'}]", **more).load().servers[0].host

    for name in ("flag", "path"):
        (tmp_path / name).write_bytes(f"[\r\n{{urls: 'stun:{name}'}}\r\n]\r\n".encode(encoding))
    assert host(None, may_use_public_stun=True) == "settings"
    monkeypatch.setenv("FPSCHESS_TURN_CONFIG", "[{urls: 'stun:text'}]")
    assert (host(None), host(str(tmp_path / "flag"))) == ("text", "flag")
    monkeypatch.setenv("FPSCHESS_TURN_CONFIG", str(tmp_path / "path"))
    assert host(None) == "path"
    with pytest.raises(
        FailureError, match=r"from --turn-config .* cannot be read .* leave out --turn-config"
    ):
        host(str(tmp_path / "missing"))


def test_public_stun_is_named_only_with_consent():
    assert IceSource.find(None, "").load().servers == ()
    assert [server.host for server in IceSource.find(None, "", True).load().servers] == [
        "stun.l.google.com",
        "stun1.l.google.com",
    ]


def description(*hosts):
    lines = [f"a=candidate:x 1 udp 1 {host} 5000 typ host" for host in hosts]
    return "\r\n".join(
        ["v=0", "m=application 9 UDP/DTLS/SCTP webrtc-datachannel", *lines, "a=end-of-candidates", ""]
    )


def test_a_peer_can_name_only_a_few_plain_addresses():
    plain = [f"127.0.0.{number}" for number in range(1, 200)]
    hostile = description(
        "printer.local", "example.test", "224.0.0.251", "0.0.0.0", "255.255.255.255", "ff02::1", *plain
    )
    assert sdp.vetted(hostile, is_patient=False) == description(*plain[: sdp.MAX_CANDIDATES])
    with pytest.raises(PeerError):
        sdp.vetted(description() + description(), is_patient=False)


def test_a_binding_is_the_same_at_both_ends_and_changes_with_either_fingerprint():
    one, other, between = (f"a=fingerprint:sha-256 {each}\r\n" for each in ("AA", "BB", "CC"))
    assert sdp.binding(one, other) == sdp.binding(other, one) != sdp.binding(one, between)
