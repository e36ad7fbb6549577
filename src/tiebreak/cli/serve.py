"""`tiebreak serve`."""

import gc
from contextlib import suppress
from threading import Thread

import click

from tiebreak.cli.arguments import Subcommand
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message

_EXTRA = ("anyio", "fastapi", "pydantic", "python_multipart", "starlette", "uvicorn")
_PYTHONS_OWN_THRESHOLD = 700


@click.command("serve", cls=Subcommand)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="By default only this computer can connect. 0.0.0.0 lets in the whole network.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="By default 8064, or the next that is free. 0 takes any.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--fetch", is_flag=True, help="Fetch links even if other computers can connect.")
def command(host: str, port: int | None, no_browser: bool, fetch: bool) -> None:
    """Open tiebreak as a page in your browser, with a JSON API under /api/v1."""
    try:
        from tiebreak.server import guard, limits, listening
    except ImportError as error:
        if (error.name or "").partition(".")[0] not in _EXTRA:
            raise
        sentence = (
            "The page needs the extra `web`, and {module} is missing. Install tiebreak again "
            'with it: in its folder, run `pipx install --force ".[web]"`, or likewise uv or pip.'
        )
        raise UsageError(Message("extra-missing", sentence, module=error.name)) from None

    def ready() -> None:
        url = listening.address(listener)
        with suppress(OSError):  # nobody is reading, but the page can still be served
            click.echo(f"tiebreak is at {url} - press Ctrl+C to stop it.")
        if not guard.is_loopback(listener.getsockname()[0]):
            click.echo("Warning: anybody who can reach this computer can use it.", err=True)
        if not no_browser:
            import webbrowser

            # A browser in the terminal would not return until it was closed.
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    # The other commands end too soon to need collections, but this one runs for days.
    gc.set_threshold(_PYTHONS_OWN_THRESHOLD)
    with listening.listen(host, port) as listener, suppress(KeyboardInterrupt):
        listening.serve(listener, host, ready, limits.Limits(fetch=fetch))
