"""Debian's coturn, on loopback or on a test machine."""

import contextlib
import datetime
import ipaddress
import json
import socket
import subprocess

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.needs import need
from tests.support.window.desktop import eventually

USER, PASSWORD = "player", "opensesame77"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def config(*urls, password=PASSWORD, policy="relay"):
    return json.dumps(
        {
            "iceServers": [{"urls": urls, "username": USER, "credential": password}],
            "iceTransportPolicy": policy,
        }
    )


def write_certificate(path, addresses):
    """Self-signed, with its key in the same file."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=relay")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(each)) for each in addresses])
    certificate = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    path.write_bytes(
        certificate.public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )


@contextlib.contextmanager
def coturn(folder, addresses=("127.0.0.1",), port=3478, tls_port=5349, machine=None):
    """Yields the file of its certificate."""
    need("turnserver")
    write_certificate(certificate := folder / "relay.pem", addresses)
    enter = machine.enter if machine else ()
    command = [
        *enter,
        "turnserver",
        "-n",
        "-a",
        "-u",
        f"{USER}:{PASSWORD}",
        "-r",
        "lab",
        "-E",
        addresses[0],
        "--allow-loopback-peers",
    ]
    command += [word for address in addresses for word in ("-L", address)]
    command += [
        "-p",
        port,
        "--tls-listening-port",
        tls_port,
        "--cert",
        certificate,
        "--pkey",
        certificate,
        "--no-cli",
        "--no-dtls",
    ]
    command += [
        "--log-file",
        folder / "relay.log",
        "--pidfile",
        folder / "relay.pid",
        "--db",
        folder / "relay.db",
    ]
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            probe = [*enter, "bash", "-c", f"exec 3</dev/tcp/{addresses[-1]}/{tls_port}"]
            eventually(
                lambda: subprocess.run(probe, stderr=subprocess.DEVNULL, check=False).returncode == 0,
                "coturn listening",
            )
            yield certificate
        finally:
            server.kill()
