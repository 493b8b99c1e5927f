"""What a report on fair play says, in words and as JSON. It never claims more than its tests could show."""

import math
from dataclasses import asdict, dataclass
from typing import Any

from replay.wording import continued, counted, listed
from service.fairness.measurement import DEAL, PAIR, RAKE, Bars
from service.fairness.outcome import KINDS, Coverage, Report, Result, Room, room_name
from warehouse.filters.definitions import FILTERS

FLAGGED, NOTHING_FOUND, UNTESTED = "flagged", "nothing-found", "untested"
FEW_HANDS = 100  # in a room; "nothing found" would promise too much below it

BEYOND_THE_TESTS = (
    "No test here can tell whether someone sees your cards, whether an opponent is a program, "
    "or whether players share their cards. Cards that the log does not give are not tested."
)
HOW_FLAGGED = (
    "Each test asks how often an honest game would stray this far from what is expected. "
    "A test is flagged only below a level that allows for the number of tests, rooms, cards and players, "
    "so an honest game has anything flagged in at most 1 report of 100. "
    "What a test could reveal is the size of bias that it would flag 4 times in 5. "
    "Trying many filters, or asking again after every session, gives chance more tries."
)
_WHAT_A_FLAG_MEANS = {
    DEAL: "Chance is an unlikely cause, but a log that holds only selected hands can look the same.",
    RAKE: "A promotion or a change in the room's terms can also explain a different rake.",
    PAIR: "A pair of players is worth a look, and never proof: read their hands.",
}
_OF_LUCK = ("all_ins", "big_blinds", "is_exact", "percentile", "words")
_ROOMS_NAMED = 20
# Filters whose values can name nobody.
_NAMELESS = (
    *("game", "limit", "since", "until", "from_time", "to_time", "verdict", "include_samples", "kind"),
    *("currency", "big_blind", "players_dealt", "position", "min_stack_bb", "max_stack_bb"),
)


@dataclass(frozen=True)
class Answer:
    verdict: str
    headline: str
    sentences: tuple[str, ...]


@dataclass(frozen=True)
class Gap:
    """Tests that were not run in the same rooms."""

    titles: str
    rest: str  # of the sentence, with the reason if they share one
    reasons: tuple[str, ...]  # one for each test and room, if they do not


def answer(report: Report) -> Answer:
    ran = [each for each in report.results if each.ran]
    hands = counted(report.coverage.hands, "hand")
    if flagged := report.flagged:
        kinds = [kind for kind in KINDS if any(each.kind == kind for each in flagged)]
        count = f"{len(flagged):,} of {counted(len(ran), 'test')} on {hands}"
        told = f"{count} {'is' if len(flagged) == 1 else 'are'} flagged."
        return Answer(FLAGGED, _headline(kinds), (told, *(_WHAT_A_FLAG_MEANS[kind] for kind in kinds)))
    if not report.coverage.hands:
        return Answer(UNTESTED, "There are no hands to test", ("Only valid hands are tested.",))
    if dealt := [each for each in ran if each.kind == DEAL]:
        told = f"Nothing is flagged by {counted(len(ran), 'test')} on {hands}"
        told += f", and {skipped:,} could not be run." if (skipped := len(report.results) - len(ran)) else "."
        if max(each.hands for each in report.coverage.rooms if each.room == dealt[0].room) < FEW_HANDS:
            why = f"With under {FEW_HANDS} hands from a room, only a gross rig would show."
            return Answer(UNTESTED, "Too few hands to say", (told, why, *_example(report, dealt)))
        why = "That does not prove the game honest: a bias too small for this many hands would pass."
        return Answer(NOTHING_FOUND, "Nothing found", (told, why, *_example(report, dealt)))
    others = listed([KINDS[kind].lower() for kind in KINDS if any(each.kind == kind for each in ran)] or [""])
    rest = [f"Nothing was found in {others}."] if ran else []
    if report.filters.picks_by_play:
        why = next((each.untested for each in report.results if each.kind == DEAL), "")
        return Answer(UNTESTED, "These filters leave the deal untested", (why, *rest))
    why = f"No test of the deal has enough cases in {hands}."
    return Answer(UNTESTED, "Too few hands to say", (why, *rest))


def _headline(kinds: list[str]) -> str:
    said = {
        DEAL: "the deal does not look random",
        RAKE: "the rake is out of line",
        PAIR: "some play is worth a look",
    }
    return listed([said[kind] for kind in kinds]).capitalize()


def _example(report: Report, dealt: list[Result]) -> list[str]:
    """What one test could have shown in the largest room, which is the best that the report can do."""
    telling = [each for each in dealt if each.room == dealt[0].room and each.could_reveal]
    if not telling:
        return []
    where = f" in {room_name(telling[0].room)}" if len(report.coverage.rooms) > 1 else ""
    least = continued(telling[0].could_reveal)
    return [f"For example, this is about the least that would show{where}: {least}"]


def tally(results: list[Result]) -> str:
    """Such as "1 flagged, 4 found nothing, 2 not tested"."""
    flagged, ran = sum(each.flagged for each in results), sum(each.ran for each in results)
    parts = {"flagged": flagged, "found nothing": ran - flagged, "not tested": len(results) - ran}
    return ", ".join(f"{count:,} {what}" for what, count in parts.items() if count)


def left_out(covered: Coverage) -> dict[str, str]:
    """A sentence for each field of `covered` that counts hands which some test passes over."""
    why = {
        "invalid": (
            "invalid hand",
            ", except for rake. A card dealt twice or a wrong payout is among the referee's findings.",
        ),
        "unfinished": ("incomplete or unreadable hand", "."),
        "copies": ("hand", " stored a second time, from another seat, in another format or renumbered."),
        "recorded": ("recorded hand", ", for the deal: their cards are entered only when they matter."),
        "without_board": ("hand", " of stud or draw, for the deal: only games with a board are tested."),
    }
    counts = {key: getattr(covered, key) for key in why}
    return {key: counted(counts[key], noun) + rest for key, (noun, rest) in why.items() if counts[key]}


def passed(report: Report) -> dict[Room, list[Result]]:
    """The tests that found nothing, by room, the largest first."""
    rooms = {each.room: each for each in report.coverage.rooms}
    gathered: dict[Room, list[Result]] = {}
    for each in report.results:
        if each.ran and not each.flagged and each.room is not None:
            gathered.setdefault(rooms[each.room], []).append(each)
    return gathered


def in_brief(result: Result) -> str:
    return result.message + (result.could_reveal and f" Could reveal: {result.could_reveal}")


def _some(names: list[str]) -> str:
    more = len(names) - _ROOMS_NAMED
    return listed([*names[:_ROOMS_NAMED], f"{more:,} more"] if more > 1 else names or [""])


def untested(report: Report) -> list[Gap]:
    by_title: dict[str, list[Result]] = {}
    for each in report.results:
        if not each.ran:
            by_title.setdefault(each.title, []).append(each)
    alike: dict[tuple[str, str], list[Result]] = {}
    for results in by_title.values():
        rooms = _some([room_name(each.room) for each in results])
        reason = results[0].message if len({each.message for each in results}) == 1 else ""
        alike.setdefault((rooms, reason), []).extend(results)
    return [
        Gap(
            "; ".join(dict.fromkeys(each.title for each in results)),
            f"{rooms and f', in {rooms}'}. {reason}".rstrip(),
            tuple(f"{each.title}, {room_name(each.room)}: {each.message}" for each in results if not reason),
        )
        for (rooms, reason), results in alike.items()
    ]


def sample_note(covered: Coverage) -> str:
    if not covered.samples:
        return ""
    which = "These are" if covered.samples == covered.hands else f"{covered.samples:,} of these are"
    return f"{which} simulated sample hands, which say nothing about any real room or player."


def scope(report: Report) -> str:
    """Which hands the report is about, for a reader who did not choose them."""
    covered, filters = report.coverage, report.filters
    several = len(covered.rooms) > 1
    rooms = _some([room_name(each.room) + f" ({each.hands:,})" * several for each in covered.rooms])
    text = counted(covered.hands, "valid hand") + (rooms and f" from {rooms}")
    if covered.first and covered.last:
        text += f", played from {covered.first.date()} to {covered.last.date()}"
    chosen = [
        f"{key} = {'(hidden)' if report.names_hidden and key not in _NAMELESS else each.type.write(value)}"
        for key, each in FILTERS.items()
        if (value := getattr(filters, key)) is not None
    ]
    return f"{text}. Filters: {', '.join(chosen) or 'none'}."


def odds(result: Result) -> str:
    """The p-value and the level, in words."""
    if result.p_value is None:
        return ""
    if result.kind == RAKE and result.p_value in (0, 1):
        return "Chance plays no part: the rake follows a rule."
    # Honest players are not shuffled like cards, so a pair's odds say less.
    who = "Chance alone" if result.kind == PAIR else "An honest game"
    if result.p_value > 0.1:
        often = "Nothing unusual for an honest game."
    elif result.p_value < 1e-9:
        often = f"{who} strays this far less than once in a billion."
    else:
        often = f"{who} strays this far about once in {_rounded(1 / result.p_value)}, or less often."
    return f"{often} The test flags what is rarer than once in {_rounded(1 / result.level)}."


def _rounded(times: float) -> str:
    return f"{float(f'{times:.2g}'):,.0f}"


def as_json(report: Report) -> dict[str, Any]:
    said, covered = answer(report), report.coverage
    return {
        "verdict": said.verdict,
        "answer": " ".join([f"{said.headline}.", *said.sentences, sample_note(covered)]).strip(),
        "luck": report.luck and {name: getattr(report.luck, name) for name in _OF_LUCK},
        "hands": covered.hands,
        "sample_hands": covered.samples,
        "left_out": {
            key: getattr(covered, key)
            for key in ("invalid", "unfinished", "copies", "recorded", "without_board")
        },
        "tests": [_test_json(each) for each in report.results],
    }


def _test_json(result: Result) -> dict[str, Any]:
    fields = ("key", "kind", "cases", "p_value", "flagged", "message", "title", "room", "level")
    texts = ("expected", "seen", "could_reveal", "untested", "method")
    bars = result.picture.bars if isinstance(result.picture, Bars) else ()
    listing = result.listing
    return {
        **{name: getattr(result, name) for name in (*fields, *texts)},
        "bars": [{name: _plain(value) for name, value in asdict(each).items()} for each in bars],
        "table": listing and {"headings": list(listing.headings), "rows": list(map(list, listing.rows))},
        "hands": [
            {"hand_id": str(each.hand_id), "hand_number": each.number or None, "note": each.note}
            for each in result.hands
        ],
    }


def _plain(value: str | float) -> str | float | None:
    return value if isinstance(value, str) else float(value) if math.isfinite(value) else None
