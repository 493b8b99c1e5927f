"""The options that choose hands. A command decorated with `with_filters` takes them all."""

import inspect
import re
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardspeak.commands.options import fail
from warehouse.filters.definitions import FILTERS, Filters

if TYPE_CHECKING:
    from service.remote.store import Store

_PATIENCE = 100_000  # hands whose decisions a command works out unasked
_MARKDOWN = re.compile(r"`|\[([^]]*)\]\([^)]*\)")  # the help is also the manual's
_OPTIONS = [key for key, each in FILTERS.items() if each.metavar]


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Puts the options in the place of the command's keyword parameter `filters`."""

    @wraps(command)
    def run(**given: Any) -> None:
        chosen = {name: _read(name, given.pop(name)) for name in _OPTIONS}
        command(filters=Filters(**chosen), **given)

    signature = inspect.signature(command)
    own = [parameter for parameter in signature.parameters.values() if parameter.name != "filters"]
    parameters = [*own, *map(_parameter, _OPTIONS)]
    run.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def ready_for_spots(store: "Store", filters: Filters, with_saved: bool = False) -> None:
    """Works out the waiting decisions if they are needed, and warns of any that still wait."""
    from service.spots import prepare_spots

    if behind := store.run(prepare_spots, filters, with_saved, _PATIENCE):
        typer.echo(f"{behind} `cardspeak adjust` does that.", err=True)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _parameter(name: str) -> inspect.Parameter:
    metavar, text = FILTERS[name].metavar, _MARKDOWN.sub(r"\1", FILTERS[name].help)
    described = typer.Option(_flag(name), metavar=metavar, help=text, rich_help_panel="Filters")
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[str | None, described]
    )


def _read(name: str, text: str | None) -> Any:
    try:
        return None if text is None else FILTERS[name].type.read(text)
    except ValueError as error:
        fail(f'{_flag(name)} must be {error}, not "{text}".')
