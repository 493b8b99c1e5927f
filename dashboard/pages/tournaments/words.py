"""A tournament's figures as the pages show them."""

from decimal import Decimal

from dashboard.pages.player import cells
from dashboard.pages.player.cells import Cell
from replay.wording import money
from warehouse.tournaments.result import Result

UNKNOWN = "Unknown"
KIND_NAMES = {"sit-and-go": "Sit-and-go", "jackpot": "Jackpot sit-and-go", "scheduled": "Scheduled"}


def title(result: Result) -> str:
    return result.name or f"Tournament {result.tournament}"


def amount(value: Decimal | None, currency: str | None) -> str:
    """With the currency's name if it has no sign, since a prize may be in another than the cost."""
    if value is None:
        return UNKNOWN
    text = money(value, currency or "")
    return f"{text} {currency}" if currency and text[0].isdigit() else text


def gain(value: Decimal | None, currency: str | None) -> Cell:
    return Cell(UNKNOWN, thin=True) if value is None else cells.signed(value, amount(abs(value), currency))


def chips(won: Decimal | float | None) -> Cell:
    return Cell("–") if won is None else cells.signed(round(won), f"{abs(won):,.0f}")


def buy_in(cost: Decimal | None, currency: str | None) -> str:
    return "Free" if cost == 0 else amount(cost, currency)


def finish(result: Result) -> str:
    """`2nd of 9`."""
    if result.place is None:
        return UNKNOWN
    ending = (
        "th" if 10 < result.place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(result.place % 10, "th")
    )
    return f"{result.place:,}{ending}" + (f" of {result.entrants:,}" if result.entrants else "")
