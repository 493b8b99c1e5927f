"""The test of the rake: each room's schedule, worked out from its own hands, and the hands that depart."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from functools import cache, partial
from typing import Any

import numpy as np
import polars as pl
from scipy import stats

from ingest.formats.phh.venues import ARCHIVE_ROOMS
from replay.wording import money
from service import wording
from service.fairness.measurement import MOST_HANDS, RAKE, Dots, Evidence, Inquiry, Listing, Measurement
from service.fairness.rake_rule import DOWN, NEAREST, TINY, UP, Amounts, Marks, Rule
from service.fairness.rake_schedules import FEWEST, MOST_RATE, Habits, Schedule, Stake, schedules
from warehouse.fairness import rake as queries

_SLIPS = 1 / 500  # how often an honest room may take one cent more than its rule; real logs do so less
_MOST_ROWS, _MOST_DOTS = 40, 250
_EPOCH = date(1970, 1, 1)
_HABITS = {
    "GGPoker": Habits(rakes_without_flop=True, leeway=1, surcharge=(1.15, 5 / 3)),
    "ClubGG": Habits(rakes_without_flop=True, leeway=1),
    "CoinPoker": Habits(rakes_without_flop=True),
    "Winning Poker Network": Habits(rakes_without_flop=True),
    "PokerStars": Habits(surcharge=(1.25, 1.25), since=(date(2021, 1, 1) - _EPOCH).days),
}
_ROUNDINGS = {DOWN: "rounded down", NEAREST: "rounded", UP: "rounded up"}
_NOTHING = Measurement(
    "rake", RAKE, "The rake", None, 0, None,
    method=(
        "At each stake, the rate, rounding and cap that most hands follow are worked out, and every hand is "
        f"held to them. No room takes more than {MOST_RATE:.0%} of a pot, small fixed drops aside. Rake "
        "follows a rule, not chance, so the p-value is 0 if a hand was overcharged by more than a cent. "
        "Otherwise it is the chance of as many overcharges of one cent, if rounding slips in 1 hand of "
        f"{1 / _SLIPS:.0f}."
    ),
    untested="There are no hands to test.",
)  # fmt: skip


@dataclass(frozen=True)
class _Part:
    """A schedule, with the row of `queries.stakes` that it belongs to."""

    stake: dict[str, Any]
    schedule: Schedule

    def money(self, amount: float) -> str:
        return _money(amount, self.stake["currency"])

    @property
    def title(self) -> str:
        row = self.stake
        blinds = wording.stakes(row["small_blind"], row["big_blind"], row["ante"], row["currency"])
        title = f"{blinds} {wording.game_title(row['game'], row['betting_limit'], short=True)}".strip()
        return f"{title}, play money" if row["currency"] == "play" else title

    @property
    def overcharges(self) -> Amounts:
        schedule = self.schedule
        if not schedule.departs.any():
            return np.zeros(0)
        return (schedule.taken - schedule.due)[schedule.departs & (schedule.taken > schedule.due)]

    @property
    def too_much(self) -> int:
        """How many hands were raked above the rule, or above what any room takes."""
        schedule = self.schedule
        above = schedule.departs & (schedule.taken > schedule.due) if schedule.departs.any() else False
        return int((above | schedule.excessive).sum())

    @property
    def slip(self) -> float:
        """The overcharge that rounding may explain: a cent, or one chip where that is as little."""
        stake = self.schedule.stake
        if not self.schedule.rule.rate:
            return 0
        return stake.chip if stake.chip <= 0.01 or stake.big_blind >= 50 * stake.chip > 0 else 0


def measure(inquiry: Inquiry) -> list[Measurement]:
    inquiry.progress("Working out the rake", 0)
    tested = inquiry.tested
    stakes = queries.stakes(tested)
    if stakes.is_empty():
        return [_NOTHING]
    rows = {row["stake"]: row for row in stakes.iter_rows(named=True)}
    winners = cache(partial(queries.winners, tested))
    parts: dict[str, list[_Part]] = defaultdict(list)
    for (key,), hands in queries.cash_hands(tested, ARCHIVE_ROOMS).group_by("stake", maintain_order=True):
        row = rows[key]
        if row["stated"]:
            habits = _HABITS.get(row["room"], Habits()) if row["currency"] != "play" else Habits()
            stake = Stake(row["chip"], float(row["bb_unit"] or 0), habits, partial(winners, row["room"]))
            parts[row["room"]] += [_Part(row, schedule) for schedule in schedules(hands, stake)]
    raked = queries.raked_tournament_hands(tested)
    return [
        _of_room(room, of_room, parts[room], raked.filter(pl.col("room") == room))
        for (room,), of_room in stakes.group_by("room", maintain_order=True)
    ]


def _of_room(room: str, stakes: pl.DataFrame, parts: list[_Part], raked: pl.DataFrame) -> Measurement:
    """`raked` is the tournament hands from which chips were taken."""
    parts = sorted(parts, key=lambda part: -len(part.schedule.hands))
    steady = [part for part in parts if part.schedule.is_steady]
    tournament_hands = int(stakes.filter(pl.col("stake").is_null())["stated"].sum())
    cases = tournament_hands + sum(len(part.schedule.hands) for part in steady)
    silent = stakes.filter(pl.col("stake").is_null() | (pl.col("stated") == 0) | (room in ARCHIVE_ROOMS))
    unstated = int((silent["hands"] - silent["stated"]).sum())
    rows = [_row(part) for part in parts[:_MOST_ROWS]]
    if others := [part.schedule for part in parts[_MOST_ROWS:]]:
        hands = sum(len(each.hands) for each in others)
        departing = sum(int((each.departs | each.excessive).sum()) for each in others)
        rows.append(
            (f"{len(others):,} more", f"{hands:,}", "", "", f"{departing:,}", "Filter by stakes to see them.")
        )
    if tournament_hands:
        rows.append(("Tournaments", f"{tournament_hands:,}", "No rake", "", f"{len(raked):,}", ""))
    headings = ("Stake", "Hands", "Rate", "Cap", "Departing", "Notes")
    measured = replace(
        _NOTHING,
        room=room,
        cases=cases,
        untested=_left_out(parts, unstated),
        listing=Listing(headings, tuple(rows)) if rows else None,
    )
    concern = " ".join(filter(None, [_excess(parts), _overcharges(parts, raked)]))
    if cases < FEWEST and not concern:
        return replace(measured, untested=measured.untested or f"It takes {FEWEST} hands to test the rake.")

    overcharges = [part.overcharges - part.slip for part in steady]  # beyond a slip
    certain = len(raked) or _excess(parts) or any((each > TINY).any() for each in overcharges)
    slips, chances = sum(map(len, overcharges)), sum(np.count_nonzero(p.schedule.rakeable) for p in steady)
    under = sum(int(part.schedule.departs.sum()) - len(part.overcharges) for part in steady)
    cases += sum(int(part.schedule.excessive.sum()) for part in parts if not part.schedule.is_steady)
    over = len(raked) + sum(part.too_much for part in parts)
    seen = f"None of {cases:,} hands was overcharged."
    if over:
        seen = f"{over:,} of {cases:,} hands {'was' if over == 1 else 'were'} raked too much."
    if under:
        seen += f" {_hands(under, 'was', 'were')} raked too little."
    shown = max(parts, key=_importance, default=None)
    return replace(
        measured,
        cases=cases,
        p_value=0.0 if certain else float(stats.binom.sf(slips - 1, chances, _SLIPS)) if slips else 1.0,
        expected=_expected(None if over == len(raked) > 0 else shown),
        seen=seen,
        concern=concern,
        could_reveal=_could_reveal(steady),
        picture=_dots(shown) if shown and shown.schedule.taken.any() else None,
        hands=_evidence(parts, raked),
    )


def _importance(part: _Part) -> tuple[int, bool, int]:
    schedule = part.schedule
    return part.too_much, schedule.is_steady, int((schedule.taken > 0).sum())


def _money(amount: float, currency: str) -> str:
    return money(Decimal(f"{amount:.6f}"), currency)


def _hands(count: int, one: str, several: str) -> str:
    return f"1 hand {one}" if count == 1 else f"{count:,} hands {several}"


def _sums(amounts: dict[str, float]) -> str:
    """Each currency apart, such as "$0.12 and 40 in play money"."""
    named = {"play": " in play money", "tournament": " in tournament chips", "chips": " in chips"}
    texts = {currency: _money(amount, currency) for currency, amount in amounts.items() if amount}
    return " and ".join(
        text + (named.get(currency, f" {currency}") if text[0].isdigit() else "")
        for currency, text in texts.items()
    )


def _overcharges(parts: list[_Part], raked: pl.DataFrame) -> str:
    amounts = defaultdict(float, tournament=float(raked["taken"].sum()))
    for part in parts:
        amounts[part.stake["currency"]] += part.overcharges.sum()
    count = len(raked) + sum(len(part.overcharges) for part in parts)
    if not count:
        return ""
    return (
        f"{_hands(count, 'was', 'were')} charged more than the room's own rule, by {_sums(amounts)} in all."
    )


def _excess(parts: list[_Part]) -> str:
    amounts: dict[str, float] = defaultdict(float)
    shares: list[float] = []
    for part in parts:
        hands = part.schedule.hands.filter(part.schedule.excessive)
        amounts[part.stake["currency"]] += float(hands["taken"].sum())
        shares += (hands["taken"] / hands["pot"]).to_list()
    if not shares:
        return ""
    return (
        f"{_hands(len(shares), 'was', 'were')} raked about {np.median(shares):.0%} of the pot, "
        f"{_sums(amounts)} in all, though no room that we know takes more than {MOST_RATE:.0%}."
    )


def _left_out(parts: list[_Part], unstated: int) -> str:
    few = unsteady = doubtful = 0
    for schedule in (part.schedule for part in parts):
        if schedule.is_steady:
            doubtful += int((schedule.differs & ~schedule.departs).sum())
        elif _is_few(schedule):
            few += len(schedule.hands)
        else:
            unsteady += len(schedule.hands)
    reasons = (
        (unstated, "gives", "give", "neither payouts nor a rake."),
        (few, "is", "are", f"at stakes with too few raked hands: it takes {FEWEST} to work out a rule."),
        (unsteady, "is", "are", "at stakes where no one rate and cap fits two hands in three."),
        (doubtful, "differs", "differ", "from the rule, but too few like it show that it applied there."),
    )
    return " ".join(f"{_hands(count, one, several)} {why}" for count, one, several, why in reasons if count)


def _is_few(schedule: Schedule) -> bool:
    return schedule.is_small or bool((schedule.showing | schedule.differs).sum() < 1.5 * FEWEST)


def _rate(part: _Part) -> str:
    rule = part.schedule.rule
    if rule.rate == 1:
        return "A fixed drop"
    if not rule.rate:
        return "None so far" if part.schedule.is_small else "No rake"
    plus = f", plus {part.money(rule.plus)}" if rule.plus else ""
    step = f" to {part.money(rule.step)}" if rule.step > part.schedule.stake.chip else ""
    return f"{round(100 * rule.rate, 3):g}%, {_ROUNDINGS[rule.rounding]}{step}{plus}"


def _caps(part: _Part) -> str:
    schedule = part.schedule
    caps = schedule.rule.caps
    if not schedule.rule.rate:
        return ""
    if not caps:
        return f"Never reached; the most was {part.money(schedule.taken[schedule.showing].max(initial=0))}"
    if len(caps) == 1:
        return part.money(caps[0][1])
    ends = [least - 1 for least, _ in caps[1:]] + [int(schedule.hands["players"].to_numpy().max())]
    return "; ".join(
        f"{part.money(cap) if cap < np.inf else 'never reached'} with {_span(least, most)} players"
        for (least, cap), most in zip(caps, ends, strict=True)
    )


def _span(first: object, last: object) -> str:
    return f"{first}" if first == last else f"{first} to {last}"


def _row(part: _Part) -> tuple[str, ...]:
    schedule, hands = part.schedule, part.schedule.hands
    notes = []
    if "day" in schedule.apart_by:
        days = hands["day"].drop_nulls().to_numpy()
        dates = [_EPOCH + timedelta(int(day)) for day in (days.min(), days.max())] if len(days) else []
        notes.append(f"Played {_span(*dates)}." if dates else "In one part of the log.")
    if "table" in schedule.apart_by:
        tables = hands["table"].n_unique()
        notes.append("At one table." if tables == 1 else f"At {tables:,} tables.")
    if "players" in schedule.apart_by:
        notes.append(f"With {', '.join(map(str, hands['players'].unique().sort()))} players.")
    if not schedule.is_steady:
        why = "Too few hands" if _is_few(schedule) else "No steady rule"
        return part.title, f"{len(hands):,}", why, "", "", " ".join(notes)
    if schedule.rule.rate:
        early = hands.filter(schedule.showing & ~hands["flop"].to_numpy())
        if len(early):
            only = ", mostly after a three-bet" if early["three_bet"].sum() > 0.9 * len(early) else ""
            notes.append(f"Raked without a flop too{only}.")
        elif not hands["flop"].all():
            notes.append("No flop, no rake.")
    if schedule.rule.leeway:
        notes.append(f"Rounding varies by {part.money(schedule.rule.leeway)}.")
    if schedule.rule.on_uncalled:
        notes.append("Uncalled bets are raked.")
    if surcharged := int(schedule.surcharged.sum()):
        notes.append(f"{_hands(surcharged, 'was', 'were')} raked at the room's higher rate for some winners.")
    if part.stake["fees"]:
        notes.append(
            f"Fees of up to {part.money(float(part.stake['fees']))} come on top, and are not tested."
        )
    departing = int((schedule.departs | schedule.excessive).sum())
    return part.title, f"{len(hands):,}", _rate(part), _caps(part), f"{departing:,}", " ".join(notes)


def _expected(part: _Part | None) -> str:
    if part is None:
        return "No chips leave a tournament's pot."
    schedule = part.schedule
    if not schedule.is_steady or (schedule.excessive & schedule.follows).any():
        return f"Each stake has one rate and cap, and the rate is at most {MOST_RATE:.0%}."
    if not schedule.rule.rate:
        return f"No rake at {part.title}."
    cap = f"The cap is {_caps(part)}." if schedule.rule.caps else "No cap was reached."
    return f"At {part.title}, the room's hands show this rake: {_rate(part).lower()}. {cap}"


def _could_reveal(steady: list[_Part]) -> Callable[[float], str]:
    raking = [part for part in steady if part.schedule.rule.rate]
    if not raking:
        return lambda level: "One chip taken from a single pot would have shown."
    part = raking[0]
    least = part.money(max(part.slip, part.schedule.rule.leeway) + part.schedule.stake.chip)
    text = (
        f"At {part.title}, {least} too much from a single pot would have shown, or a little more from a "
        f"split pot. A rate that is too high in every hand shows only above {MOST_RATE:.0%}, so compare the "
        "schedule with the one that the room publishes."
    )
    return lambda level: text


def _dots(part: _Part) -> Dots:
    schedule, rule = part.schedule, part.schedule.rule
    pots = rule.raked_pot(schedule.hands)

    def dots(marks: Marks) -> tuple[tuple[float, float], ...]:
        points = pl.DataFrame({"pot": pots[marks], "taken": schedule.taken[marks]}).unique().sort(pl.all())
        return tuple(points[np.linspace(0, len(points) - 1, min(len(points), _MOST_DOTS)).astype(int)].rows())

    departs = schedule.departs | schedule.excessive
    if not schedule.is_steady or (schedule.excessive & schedule.follows).any():
        rule = Rule(MOST_RATE, rule.step)
    largest, cap = float(pots.max()), rule.caps[-1][1] if rule.caps else np.inf
    corners = [0, largest]
    if rule.rate and rule.rate * largest + rule.plus > cap:
        corners.insert(1, (cap - rule.plus) / rule.rate)
    line = tuple((float(pot), float(min(rule.rate * pot + rule.plus, cap))) for pot in corners)
    return Dots(f"Pot at {part.title}", "Rake", line, dots(schedule.rakeable & ~departs), dots(departs))


def _evidence(parts: list[_Part], raked: pl.DataFrame) -> tuple[Evidence, ...]:
    """Overcharges first, the largest in big blinds leading; then the hands raked too little."""
    found: list[tuple[float, Evidence]] = []
    for hand in raked.head(MOST_HANDS).iter_rows(named=True):
        taken, pot = (_money(hand[name], "tournament") for name in ("taken", "pot"))
        note = f"{taken} was taken from a pot of {pot}, but no chips leave a tournament's pot."
        found.append((np.inf, Evidence(hand["hand_id"], note)))
    for part in parts:
        schedule = part.schedule
        listed = np.flatnonzero(schedule.departs | schedule.excessive)
        if not len(listed):
            continue
        due = np.where(schedule.departs, schedule.due, MOST_RATE * schedule.hands["pot"].to_numpy())
        gap = (schedule.taken - due) / (schedule.stake.big_blind or 1)
        weight = np.where(gap > 0, gap, 1 / (gap.clip(max=0) - 1))
        for index in listed[np.argsort(-weight[listed], kind="stable")[:MOST_HANDS]].tolist():
            found.append((weight[index], Evidence(schedule.hands["hand_id"][index], _note(part, index))))
    return tuple(evidence for _, evidence in sorted(found, key=lambda each: -each[0])[:MOST_HANDS])


def _note(part: _Part, index: int) -> str:
    schedule, hand = part.schedule, part.schedule.hands.row(index, named=True)
    taken, due = hand["taken"], schedule.due[index]
    start = f"{part.money(taken) if taken else 'Nothing'} was taken from a pot of {part.money(hand['pot'])}"
    if not schedule.departs[index]:
        return f"{start}: {taken / hand['pot']:.0%}, where rooms take {MOST_RATE:.0%} at most."
    if not schedule.rule.rate or schedule.free[index]:
        return f"{start}, but {'a hand with no flop' if schedule.rule.rate else 'this game'} has no rake."
    rule = "the cap is" if due == schedule.rule.cap(schedule.hands[index])[0] else "the room's rate gives"
    gap = f"{part.money(abs(taken - due))} too {'much' if taken > due else 'little'}"
    return f"{start}, but {rule} {part.money(due)}: {gap}."
