"""Keeping a URL from the web away from the user's own network, and from the hosts that the profile closes."""

import asyncio
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from danseo._net.failure import CLOSED_BY_PROFILE
from danseo.errors import RefusedError

_NAT64 = ip_network("64:ff9b::/96")


class AddressGuard:
    def __init__(
        self, allow_private: bool, private_hosts: Iterable[str] = (), closed_hosts: Iterable[str] = ()
    ) -> None:
        self.allow_private = allow_private
        self.private_hosts = frozenset(map(_bare, private_hosts))
        self.closed_hosts = frozenset(map(_bare, closed_hosts))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AddressGuard) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.allow_private, self.private_hosts, self.closed_hosts))

    def require_open(self, host: str) -> None:
        """Raises `RefusedError` if the profile closes the host, or a domain that it lies in."""
        if closed := next((name for name in self.closed_hosts if f".{_bare(host)}".endswith(f".{name}")), None):
            raise RefusedError(f"{CLOSED_BY_PROFILE} {closed} (closed_hosts)")

    async def resolve(self, host: str, port: int) -> list[str]:
        """The addresses to connect to. Raises `RefusedError` if any is closed, and `OSError` if there is none."""
        self.require_open(host)
        try:
            found = await asyncio.get_running_loop().getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        except UnicodeError as error:
            raise socket.gaierror(socket.EAI_NONAME, "not a valid host name") from error
        addresses = list(dict.fromkeys(str(socket_address[0]) for *_, socket_address in found))
        if self.allow_private or _bare(host) in self.private_hosts:
            return addresses
        for address in addresses:
            if not is_public(address):
                subject = address if address == _bare(host) else f"{host} is at {address}, which"
                raise RefusedError(
                    f"{subject} is a private address. "
                    "Pass --allow-private-network, or list the host under private_hosts in the profile."
                )
        return addresses


def is_public(address: str) -> bool:
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address):
        if parsed.is_site_local:
            return False
        parsed = _wrapped_in(parsed) or parsed
    # `is_private` would miss the carriers' 100.64.0.0/10.
    return parsed.is_global and not (parsed.is_multicast or parsed.is_reserved)


def _wrapped_in(address: IPv6Address) -> IPv4Address | None:
    return IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour


def _bare(host: str) -> str:
    return host.strip("[]").rstrip(".").lower()
