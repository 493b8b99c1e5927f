"""The demo's hands: six simulated weeks of Hold'em and Iron Cross, the same on every run."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import cycle
from random import Random

from ingest.files.sources import Source, text_source
from ingest.writers.phh import join_phh, phh_text, write_phh
from ingest.writers.pokerstars import join_pokerstars, pokerstars_text, write_pokerstars
from replay.engine.referee import judge
from replay.record.money import decimal_text
from replay.record.ruling import Ruling
from replay.rules.games import FIXED_LIMIT, HOLDEM, IRON_CROSS, NO_LIMIT, POT_LIMIT
from replay.simulator.dealer import Stakes
from replay.simulator.faults import FAULTS, plant_fault
from replay.simulator.session import play_session
from replay.simulator.styles import CALLING_STATION, CASUAL, LOOSE_AGGRESSIVE, MANIAC, ROCK, SOLID, Style

HERO = "Ada"
WEEKS = 6
FIRST_WEEK = datetime(2026, 10, 5, 19, 30)  # a Monday
FIRST_NUMBER = 990_000_000_000_001  # far above any that the room has issued
HANDS_A_FAULT = 140

STYLES = {
    HERO: SOLID,
    "Bo": CASUAL,
    "Cy": LOOSE_AGGRESSIVE,
    "Dee": ROCK,
    "Eli": CALLING_STATION,
    "Fay": SOLID,
    "Gus": MANIAC,
    "Hana": ROCK,
    "Ivo": CASUAL,
    "Jo": LOOSE_AGGRESSIVE,
}


@dataclass(frozen=True)
class DemoTable:
    """An online table is logged as PokerStars text, and a home game as PHH."""

    name: str
    stakes: Stakes
    online: bool
    seats: int
    buy_in: int
    weekday: int
    hands: int  # each week
    hero_style: Style = SOLID


_ONLINE = Stakes(HOLDEM, scale=2, currency="USD", rake_percent=5, rake_cap=200)
_CROSS = Stakes(IRON_CROSS, scale=2, currency="USD")
_WILD_CROSS = replace(_CROSS, house_rules={"_wild": "center"})
TABLES = (
    DemoTable(
        "no-limit-holdem",
        replace(_ONLINE, limit=NO_LIMIT, small_blind=25, big_blind=50),
        True,
        6,
        5000,
        0,
        150,
        replace(SOLID, plays=0.42, stubborn=0.12),  # calls too much, so that Leaks has something to list
    ),
    DemoTable(
        "limit-holdem",
        replace(_ONLINE, limit=FIXED_LIMIT, small_blind=50, big_blind=100),
        True,
        6,
        6000,
        2,
        60,
    ),
    DemoTable(
        "limit-iron-cross", replace(_CROSS, limit=FIXED_LIMIT, ante=25, min_bet=100), False, 6, 8000, 3, 55
    ),
    DemoTable(
        "pot-limit-iron-cross",
        replace(_CROSS, limit=POT_LIMIT, small_blind=25, big_blind=50),
        False,
        6,
        6000,
        4,
        110,
    ),
    DemoTable(
        "wild-center-iron-cross",
        replace(_WILD_CROSS, limit=POT_LIMIT, small_blind=25, big_blind=50),
        False,
        5,
        6000,
        5,
        45,
    ),
)


def demo_sources() -> list[Source]:
    """One log for each table."""
    return [text_source(name, text) for name, text in map(demo_log, TABLES)]


def demo_log(table: DemoTable) -> tuple[str, str]:
    """A file's name and its text."""
    chance = Random(table.name)
    # The tables start at different kinds of fault, so that between them they show most.
    start = 5 * TABLES.index(table) % len(FAULTS)
    faults = cycle(FAULTS[start:] + FAULTS[:start])
    texts: list[str] = []
    due = HANDS_A_FAULT // 2
    code = next(faults)
    for played, (ruling, bought) in enumerate(_play(table, chance)):
        text = pokerstars_text(ruling) if table.online else phh_text(ruling, "A simulated hand.")
        if played >= due and plant_fault(ruling.hand, code, chance):
            if faulty := _faulty_text(table, judge(ruling.hand)):
                text, due = faulty, played + HANDS_A_FAULT
            code = next(faults)
        texts.append(text if table.online else text + bought)
    if table.online:
        return f"simulated-{table.name}.txt", join_pokerstars(texts)
    return f"simulated-{table.name}.phhs", join_phh(texts)


def _faulty_text(table: DemoTable, ruling: Ruling) -> str | None:
    """None for a fault that the format cannot hold: a call in PHH has no amount to get wrong."""
    try:
        return (
            write_pokerstars(ruling)
            if table.online
            else write_phh(ruling, "A simulated hand, with a planted fault.")
        )
    except ValueError:
        return None


def _bought_in(ruling: Ruling, stacks: dict[str, int]) -> str:
    """The PHH line for the chips bought before this hand, if any. Brings `stacks` up to date."""
    assert ruling.table is not None
    bought = []
    for player in ruling.table.players:
        stack = ruling.hand.seats[player.seat].stack
        bought.append(stack - stacks.get(player.name, 0))
        stacks[player.name] = stack + player.net()
    amounts = ", ".join(decimal_text(amount, ruling.hand.scale) for amount in bought)
    return f"_bought_in = [{amounts}]\n" if any(bought) else ""


def _play(table: DemoTable, chance: Random) -> Iterator[tuple[Ruling, str]]:
    """Each week is one night."""
    number = FIRST_NUMBER + 100_000 * TABLES.index(table) if table.online else 1
    for week in range(WEEKS):
        names = [HERO, *chance.sample([name for name in STYLES if name != HERO], table.seats - 1)]
        chance.shuffle(names)
        time = FIRST_WEEK + timedelta(weeks=week, days=table.weekday)
        styles = {name: STYLES[name] for name in names} | {HERO: table.hero_style}
        stacks: dict[str, int] = {}
        for ruling in play_session(table.stakes, styles, table.buy_in, table.hands, chance):
            hand = ruling.hand
            hand.room, hand.table = "Simulated home game", f"Simulated {table.name.replace('-', ' ')}"
            hand.number, hand.table_size, hand.hero = str(number), table.seats, names.index(HERO)
            hand.time, hand.time_zone = time.isoformat(), "America/New_York"
            yield ruling, _bought_in(ruling, stacks)
            number += 1
            time += timedelta(seconds=len(hand.events) * chance.randint(2, 4))
