"""Who may use the service: the names that it answers to, and its token."""

from __future__ import annotations

import ipaddress
import re
import secrets
import socket
from collections.abc import Iterable
from dataclasses import dataclass, field

from analytics.errors import InputError

_TOKEN = re.compile(r"[\w.~-]{16,256}", re.ASCII)  # these need no escape in an address or a cookie
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]{1,5})?", re.ASCII)


def is_loopback(host: str) -> bool:
    """No name is looked up: whoever owns a name decides where it leads."""
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _name_in(header: str) -> str | None:
    match = _HOST.fullmatch(header.lower())
    return match[1] or match[2] if match else None


@dataclass(frozen=True)
class Access:
    token: str | None = field(default=None, repr=False)
    names: frozenset[str] = frozenset()  # besides loopback, and the address that a request came to

    @classmethod
    def of(cls, host: str, token: str | None, names: Iterable[str] = ()) -> Access:
        """The access to a service that listens on `host`. Only one that stays on loopback may be open."""
        known = {_name_in(name) or name.lower() for name in names}
        if not is_loopback(host):
            own = socket.gethostname().lower()
            known |= {host.lower(), own, f"{own.partition('.')[0]}.local"}
        if known and token is None:
            raise InputError(
                "Serving beyond this machine needs a token: set ANALYTICS_TOKEN, or give --token. "
                f"Here is a fresh one: {secrets.token_hex(16)}"
            )
        if token is not None and not _TOKEN.fullmatch(token):
            raise InputError("A token is 16 to 256 characters: letters, digits, and any of . _ ~ -")
        return cls(token, frozenset(known))

    def answers_to(self, host_header: str, own_address: str | None) -> bool:
        name = _name_in(host_header)
        return name is not None and (is_loopback(name) or name in self.names or name == own_address)

    def admits(self, shown: str) -> bool:
        return self.token is None or secrets.compare_digest(
            shown.encode(errors="replace"), self.token.encode()
        )
