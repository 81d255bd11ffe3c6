"""`tableside serve`: start the server, and say how to reach it."""

import io
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from tableside.cli.browser import has_desktop, open_page
from tableside.cli.options import data_option, database_option

if TYPE_CHECKING:
    from tableside.server.responses.lobby import SharingState

PORT = 8420
_BROWSER_SECONDS = 10


@click.command()
@click.option(
    "--host",
    metavar="ADDRESS",
    help="Listen on this address.  [default: all of them; with --public-url, 127.0.0.1]",
)
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, show_default=True)
@data_option
@database_option
@click.option("--no-browser", is_flag=True, help="Do not open the host's page.")
@click.option("--share", is_flag=True, help="Get a public link, carried by Cloudflare.")
@click.option("--public-url", metavar="URL", help="Where a proxy or a tunnel shows this server.")
@click.option(
    "--proxy",
    "proxies",
    metavar="ADDRESS",
    multiple=True,
    default=("127.0.0.1", "::1"),
    show_default=True,
    help="Believe this address or network about who is calling.",
)
@click.option("--open", "open_to_all", is_flag=True, help="Let anyone create tables.")
@click.option(
    "--max-tables",
    type=click.IntRange(0),
    default=10_000,
    show_default=True,
    help="With --open, the number of tables past which only the host may create one.",
)
@click.option(
    "--discord-host",
    "discord_hosts",
    metavar="URL",
    multiple=True,
    help="Let tables post to webhooks at this host, as well as at Discord's own.",
)
def serve(
    host: str | None,
    port: int,
    data: Path | None,
    database: str | None,
    no_browser: bool,
    share: bool,
    public_url: str | None,
    proxies: tuple[str, ...],
    open_to_all: bool,
    max_tables: int,
    discord_hosts: tuple[str, ...],
) -> None:
    """Start the table, for this room or for the internet."""
    # Imported here, so that `tableside --help` stays quick.
    from tableside.engine.plugin.installed import has_plugins, installed_games
    from tableside.log.opening import default_folder, open_store
    from tableside.server import addresses, process
    from tableside.server.running import Address, FirstServer
    from tableside.server.settings import Limits, ServerSettings, host_key

    folder = data or default_folder()
    public = "" if public_url is None else addresses.public_url(public_url)
    trusted = tuple(map(addresses.network, proxies))
    if discord_hosts:
        from tableside.discord.addresses import read_origin

        discord_hosts = tuple(map(read_origin, discord_hosts))
    if share:
        _prepare_to_share(public)
    if host is None:
        host = "127.0.0.1" if public else "0.0.0.0"
    given = _options_given()
    browse = not no_browser and has_desktop()
    with ExitStack() as stack:
        first = FirstServer(folder, stack)
        if given <= {"data", "no_browser"}:
            if running := first.find_or_claim():
                _return_to(f"{running.url}#host={host_key(folder)}", folder, browse)
                return
        elif database is None:
            first.claim()
        # A proxy expects the usual port, and so does whoever starts a second server by mistake.
        may_move = first.is_ours and not given & {"port", "public_url", "proxies"}
        listen = process.listen_on_free_port if may_move else process.listen
        listener = stack.enter_context(listen(host, port))
        store = stack.enter_context(open_store(folder, database))
        settings = ServerSettings(
            host_key=host_key(folder),
            host=host,
            port=listener.getsockname()[1],
            public_url=public,
            proxies=trusted,
            open=open_to_all,
            discord_hosts=discord_hosts,
            share=share,
            limits=Limits(tables=max_tables),
        )

        def ready() -> None:
            lobby = addresses.url_for_host(settings)
            first.announce(Address(addresses.host_for_self(settings), settings.port, lobby))
            link = f"{lobby}#host={settings.host_key}"
            _greet(addresses.urls_for_others(settings), link, folder, database)
            if browse:
                open_page(link)
            if browse or has_plugins():
                # The lobby is about to ask for the games, and loading them reports a broken plugin.
                installed_games()

        process.run(listener, store, settings, ready, _tell_sharing)


def _prepare_to_share(public_url: str) -> None:
    """Refuses at once if sharing cannot work, and otherwise says who will carry the traffic."""
    from tableside.refusal import Refusal
    from tableside.server.sharing.program import find_cloudflared
    from tableside.server.sharing.switch import CARRIER, HAS_ADDRESS

    if public_url:
        raise Refusal(HAS_ADDRESS)
    find_cloudflared()
    click.echo(f"{CARRIER}\n")


def _tell_sharing(sharing: "SharingState") -> None:
    if sharing.state == "online":
        url = click.style(sharing.url, bold=True)
        click.echo(f"Shared online at {url} Send friends the link under Invite at your table.")
    elif sharing.state == "retrying":
        click.echo(f"Not online. {sharing.problem} Trying again…")
    else:
        click.echo("Getting a public link…" if sharing.state == "starting" else "Sharing is off.")


def _options_given() -> set[str]:
    context = click.get_current_context()
    source = context.get_parameter_source
    return {name for name in context.params if source(name) is not ParameterSource.DEFAULT}


def _return_to(link: str, folder: Path, browse: bool) -> None:
    click.echo(f"tableside is already running at {link.partition('#')[0]}")
    _tell_link(link, folder)
    if browse:
        open_page(link).join(_BROWSER_SECONDS)


def _greet(urls: list[str], link: str, folder: Path, database: str | None) -> None:
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        # The QR code is drawn with escapes, which a classic console obeys only when asked to.
        just_fix_windows_console()
    url, *others = urls
    click.echo(f"tableside is ready at {click.style(url, bold=True)}")
    if others:
        click.echo(f"If a phone cannot open that, try {' or '.join(others)}")
    click.echo(f"\n{_qr(url)}\n")
    _tell_link(link, folder)
    click.echo(f"Tables are saved in {'PostgreSQL' if database else folder}. Ctrl+C stops.")


def _tell_link(link: str, folder: Path) -> None:
    if sys.stdout.isatty():
        click.echo(f"To start a game, open this link, and keep it to yourself:\n  {link}")
    else:
        # This output may be a log that others read.
        click.echo(f"To start a game, open {link.partition('=')[0]}=KEY")
        click.echo(f"where KEY is the text in {folder / 'host-key'}")


def _qr(url: str) -> str:
    import segno

    blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=blocks, border=2)
    # The code sets its own colours, as many cameras cannot read a light terminal's negative.
    rows = drawing.getvalue().splitlines()
    return "\n".join(click.style(row, fg="bright_white", bg="black") for row in rows)
