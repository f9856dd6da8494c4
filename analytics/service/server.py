"""Listening on a socket, and serving the application on it."""

import errno
import ipaddress
import os
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn

from analytics.errors import InputError
from analytics.service.security import Access
from analytics.support.options import whole_number

_LAST_REQUEST_SECONDS = 2


def listen(host: str, port: int) -> socket.socket:
    whole_number(port, "The port", 0, 65535)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # the second is for a name that cannot be encoded
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is in use. Choose another with --port; 0 takes any free one."
            ) from None
        cause = os.strerror(code) if code > 0 else "there is no such address"
        raise InputError(f"Cannot listen on {host}, port {port}: {cause}.") from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        return f"http://{socket.gethostname()}:{port}/"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def serve(
    listener: socket.socket, runs: Path, records: Path, access: Access, ready: Callable[[], None]
) -> None:
    """Serve until Ctrl-C or SIGTERM, and then store the run that is being played."""
    from analytics.service.app import create_app  # slow, and a port that is in use is refused first

    config = uvicorn.Config(
        create_app(runs, records, access),
        log_level="error",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_LAST_REQUEST_SECONDS,
    )
    ready()
    uvicorn.Server(config).run([listener])
