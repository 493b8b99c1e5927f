"""`cardspeak serve`: the dashboard."""

import errno
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardspeak.commands.options import Db, RulesFile, database_path, fail, failing, house_rules
from replay.wording import printable

if TYPE_CHECKING:
    from dashboard.http.access.public_url import PublicUrl
    from warehouse.db.database import Database

Host = Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs a password.")]
Public = Annotated[
    str | None,
    typer.Option("--public-url", metavar="URL", help="Its address behind a proxy. Turns the login on."),
]
Watch = Annotated[
    list[Path] | None,
    typer.Option("--watch", metavar="FOLDER", help="Import hands as they are written here. Repeatable."),
]


def serve(
    db: Db = None,
    host: Host = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8050,
    demo: Annotated[
        bool, typer.Option("--demo", help="Load simulated sample hands, unless you removed them.")
    ] = False,
    public_url: Public = None,
    watch: Watch = None,
    rules_file: RulesFile = None,
) -> None:
    """Open the dashboard: upload logs, see what is wrong, replay hands and read statistics."""
    from dashboard.http.access.public_url import read_public_url
    from service.remote.opening import turn
    from warehouse.db.database import Database

    if rules_file is not None and not watch:
        fail("--rules gives the house rules of watched hands, so it needs --watch.")
    for folder in watch or []:
        if not folder.is_dir():
            fail(f"--watch needs a folder, and {folder} is not one.")
    try:
        public = None if public_url is None else read_public_url(public_url)
    except ValueError as error:
        fail(f"--public-url: {error}")
    house = house_rules(rules_file)
    # A service manager's stop is as clean as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with closing(_listen(host, port)) as listener, ExitStack() as starting:
            path = database_path(db)
            starting.enter_context(turn(path))  # other commands wait until we can answer them
            with Database(path) as database:
                if demo:
                    _load_samples(database)
                _run(database, listener, public, watch or [], house, starting.close)
    except KeyboardInterrupt:
        pass
    typer.echo("Stopped.", err=True)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host.strip("[]"), port), family=family)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            fail(
                f"Port {port} is in use, perhaps by another `cardspeak serve`. "
                "Stop that, or choose another with --port."
            )
        fail(f"Could not listen on {host}, port {port}: {getattr(error, 'strerror', None) or error}.")


def _load_samples(database: "Database") -> None:
    from cardspeak.commands.progress import progress_bar
    from service.samples import has_samples, import_samples, sample_sources, were_removed

    if were_removed(database):
        typer.echo(
            "You removed the sample hands. To get them back, press Load sample hands on Upload.", err=True
        )
    elif not has_samples(database):
        typer.echo("Dealing the sample hands...", err=True)
        sources = sample_sources()
        with progress_bar(sum(source.size for source in sources)) as advance:
            import_samples(database, sources, advance)


def _run(
    database: "Database",
    listener: socket.socket,
    public: "PublicUrl | None",
    folders: list[Path],
    house: dict[str, Any] | None,
    started: Callable[[], None],
) -> None:
    from cardspeak.commands.phone import phone_notices, phone_origins
    from dashboard.app import close_app, create_app
    from dashboard.http.guard import is_loopback
    from dashboard.http.serving import create_server
    from service.jobs.queue import clear_leftovers
    from service.jobs.watcher import watching
    from service.remote.server import answering

    host, port = listener.getsockname()[:2]
    clear_leftovers(database)
    app = create_app(database, is_loopback(host), public)
    queue = app.server.extensions["jobs"]
    try:
        server = create_server(app.server, listener, database.path.resolve().parent)
        with answering(database, queue), watching(database, queue, folders, house):
            if chosen := app.server.extensions.get("folders"):
                chosen.resume()
            started()
            has_login = "login" in app.server.extensions
            notices = login_notices(database.path, host, public) if has_login else []
            if not is_loopback(host):
                origins = [public.origin] if public else phone_origins(host, port)
                app.server.extensions["phone origins"] = origins
                notices = phone_notices(origins) + notices
            typer.echo(f"Cardspeak is at {browser_address(host, port)}")
            for notice in notices:
                typer.echo(notice, err=True)
            typer.echo(f"Hands are kept in {printable(str(database.path))}. Press Ctrl-C to stop.", err=True)
            queue.work_when_idle()
            server.run()  # returns on Ctrl-C
    finally:
        close_app(app)
        _await_request_threads()


def _await_request_threads() -> None:
    """Waits for requests to end: a thread inside DuckDB when Python exits aborts the process."""
    deadline = time.monotonic() + 5
    for thread in threading.enumerate():
        if thread.name.startswith("waitress"):
            thread.join(max(deadline - time.monotonic(), 0))


def browser_address(host: str, port: int) -> str:
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def login_notices(database: Path, host: str, public: "PublicUrl | None") -> list[str]:
    """What to say about the login. Makes a password if there is none, which is shown only here."""
    from dashboard.http.access.passwords import FULL, PasswordError, Passwords
    from dashboard.http.guard import is_loopback

    notices = [f"Through the proxy, it is at {public.origin}"] if public else []
    passwords = Passwords(database)
    with failing(PasswordError):
        if FULL in passwords.read():
            notices.append("It asks for its password. `cardspeak password` sets a new one.")
        else:
            notices.append(f"Password: {passwords.generate(FULL)}")
            notices.append("Keep it: it will not be shown again. `cardspeak password` sets a new one.")
    if not is_loopback(host) or (public and not public.is_tls):
        notices.append(
            "Warning: plain HTTP is not encrypted, so others on the network could read the password. "
            "On a network that you do not trust, serve on loopback behind a TLS proxy, with --public-url."
        )
    return notices
