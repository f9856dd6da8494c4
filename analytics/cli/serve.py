"""`analytics serve`."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from analytics.cli.console import remark, say
from analytics.cli.options import count_option
from analytics.cli.words import Column, KeepCapitalised, LanguageCode, Words
from analytics.errors import InputError


def command(
    port: Annotated[int, count_option("0 takes any free port.")] = 8000,
    runs: Annotated[Path, typer.Option(metavar="FOLDER", help="Where runs are listed and stored.")] = Path(
        "runs"
    ),
    records: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where games are kept. The terminal shares it.")
    ] = Path("records"),
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Where to listen. To serve other machines, also set a token."),
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(
            "--token",
            metavar="SECRET",
            envvar="ANALYTICS_TOKEN",
            help="The secret that every client must send.",
        ),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name that clients use for this machine. Needs a token."),
    ] = None,
    dictionary: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Offer a word list of your own. May be given again."),
    ] = None,
    language: LanguageCode = None,
    column: Column = None,
    keep_capitalised: KeepCapitalised = False,
) -> None:
    """Serve the web page for playing, and the JSON API.

    \b
    Examples:
      analytics serve
      analytics serve --port 8080 --runs ~/runs --records ~/games
      analytics serve --dictionary french.txt
      ANALYTICS_TOKEN=$(openssl rand -hex 16) analytics serve --host 0.0.0.0
    """
    from analytics.service.security import Access

    access = Access.of(host, token, allow_host or ())

    if not dictionary and (language or column or keep_capitalised):
        raise InputError("--language, --column and --keep-capitalised are for a --dictionary FILE.")
    lists = [Words(name, language, column, keep_capitalised).open() for name in dictionary or ()]

    from analytics.lastword.words.dictionary import offering
    from analytics.service.server import address_of, listen, serve

    with offering(lists), listen(host, port) as listener:

        def announce() -> None:
            say(f"Serving on {address_of(listener)}")
            sys.stdout.flush()
            if token:
                remark("In a browser, add ?token= and the token to that address, once.")
            remark("Ctrl-C stops it.")

        with suppress(KeyboardInterrupt):
            serve(listener, runs, records, access, announce)
    # Runs are stored by now. A compiler or a search may still be at work, and cannot be asked to stop.
    os._exit(0)
