"""Test machines: network namespaces that reach only each other."""

import secrets
import subprocess
import sys

import pytest

from tests.support.needs import need, need_root


class Machine:
    def __init__(self, name):
        self.name = name
        self.enter = ("ip", "netns", "exec", name)
        self.launch = (*self.enter, sys.executable, "-m", "fpschess")

    def run(self, *command, **options):
        return subprocess.run([*self.enter, *command], check=True, text=True, timeout=30, **options)

    def filter_input(self, rule):
        """Replaces the one nftables rule on arriving packets. None lets everything in."""
        need("nft")
        chain = f"chain input {{ type filter hook input priority 0; {rule or 'accept'}; }}"
        self.run("nft", "-f", "-", input=f"flush ruleset\ntable inet lab {{ {chain}; }}\n")


class Lab:
    def __init__(self):
        need("ip")
        need_root("make network namespaces")
        self._machines, self._cables = [], 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for machine in self._machines:
            subprocess.run(["ip", "netns", "delete", machine.name], check=False)

    def machine(self):
        """With nothing but loopback."""
        machine = Machine(f"fpschess-{secrets.token_hex(4)}")
        if subprocess.run(["ip", "netns", "add", machine.name], check=False).returncode:
            pytest.skip("needs the privilege to make network namespaces")
        self._machines.append(machine)
        machine.run("ip", "link", "set", "lo", "up")
        return machine

    def cable(self, one, other, name=None):
        """Joins two machines on a subnet of their own, and returns their addresses on it."""
        self._cables += 1
        name = name or f"eth{self._cables}"
        one.run("ip", "link", "add", name, "type", "veth", "peer", "name", name, "netns", other.name)
        addresses = f"10.77.{self._cables}.1", f"10.77.{self._cables}.2"
        for machine, address in zip((one, other), addresses, strict=True):
            machine.run("ip", "address", "add", f"{address}/24", "dev", name)
            machine.run("ip", "link", "set", name, "up")
        return addresses
