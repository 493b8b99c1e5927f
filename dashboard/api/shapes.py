"""The shape of each answer of /api/v1. One type gives both its JSON Schema and its encoding.

A shape encodes a row as the warehouse gives it, with the keys in the row's order. Ids and money become
strings, since many parsers would round them.
"""

import json
import re
from collections.abc import Callable, Iterable
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any, NotRequired

from pydantic import ConfigDict, Field, PlainSerializer, WithJsonSchema, with_config
from typing_extensions import TypeAliasType, TypedDict  # pydantic needs these before Python 3.12

from dashboard.api.parameters import SEVERITIES
from replay.record.findings import COMPUTED, CONFIRMED, UNVERIFIABLE, VERDICTS, WRONG
from replay.rules.games import LIMITS
from replay.wording import amount_text
from service.fairness.answer import FLAGGED, NOTHING_FOUND, UNTESTED
from service.fairness.outcome import KINDS
from service.jobs.queue import CANCELLED, DONE, FAILED, RUNNING, WAITING
from warehouse.load import reports
from warehouse.stats.catalogue import RESULTS

Json = dict[str, Any]


def _doc(text: str) -> Any:
    return Field(description=text)


def _one_of(*values: str) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "enum": list(values)})


def _encoded(encode: Callable[[Any], Any], into: Any) -> PlainSerializer:
    """Marks a type whose values `encode` turns into the type `into`. None stays None."""
    return PlainSerializer(encode, into, "unless-none")


_IdText = Annotated[str, Field(pattern="^-?[0-9]+$")]
_MoneyText = Annotated[str, Field(pattern=r"^-?[0-9]+(\.[0-9]+)?$"), _doc("Exact, in the log's unit.")]
_TimeText = Annotated[str, Field(json_schema_extra={"format": "date-time"})]
_CardList = Annotated[list[str], _doc("Such as `Ah`, or `??` for one that is not known.")]
_RuleObject = Annotated[Json, _doc("The house rules that are not the default.")]

Id = TypeAliasType("Id", Annotated[int, _encoded(str, _IdText)])
Money = TypeAliasType("Money", _MoneyText)
Amount = Annotated[Decimal, _encoded(amount_text, Money)]
Time = Annotated[datetime, _encoded(lambda time: f"{time.isoformat()}Z", _TimeText)]
BigBlinds = Annotated[float, _encoded(lambda figure: round(figure, 6), float)]
NullIfEmpty = Annotated[str | None, _encoded(lambda text: text or None, str | None)]
StoredRules = Annotated[str, _encoded(lambda text: json.loads(text or "{}"), _RuleObject)]
Boards = Annotated[list[_CardList], _doc("Each in the order dealt.")]
Limit = Annotated[str, _one_of(*LIMITS)]
Verdict = Annotated[str, _one_of(*VERDICTS)]


@with_config(ConfigDict(extra="allow"))
class _Open(TypedDict):
    """An object to which later releases may add fields."""


def _shape(name: str, /, **fields: Any) -> Any:
    """The same as a subclass of _Open, for a shape that is small or whose keys come from a table."""
    return with_config(ConfigDict(extra="allow"))(TypedDict(name, fields))  # type: ignore[operator]


def _page(name: str, key: str, row: Any) -> Any:
    return _shape(name, **{key: list[row]}, next_cursor=Annotated[str | None, _doc("Null on the last page.")])


_COUNTS = dict.fromkeys([*reports.COUNTS, "ledgers", "summaries"], int)

PlayerNet: Any = _shape("PlayerNet", name=str, net=Money)
Verdicts: Any = _shape("Verdicts", hands=int, **dict.fromkeys(VERDICTS, int))
ImportedFile: Any = _shape("ImportedFile", source=str, format=str, **_COUNTS, problem=str | None)
Pot: Any = _shape("Pot", name=str, amount=Money)
AwardedPot: Any = _shape("AwardedPot", name=str, amount=Money, winners=list[int], certain=bool)
Rate: Any = _shape("Rate", made=int, chances=int, value=float | None, interval=list[float] | None)
Round: Any = _shape("Round", name=str, hands=int, folds=int, pot_growth_bb=float | None)
_RESULTS = {
    each.key: Annotated[dict[str, Money] if each.is_money else float | None, _doc(each.name)]
    for each in RESULTS
}
Results: Any = _shape("Results", tournament=bool, hands=int, **_RESULTS)


class Error(_Open):
    error: str
    parameter: NotRequired[Annotated[str, _doc("The one at fault.")]]


FairnessBar: Any = _shape(
    "FairnessBar", label=str, **dict.fromkeys(("seen", "expected", "low", "high"), float | None)
)
FairnessTable: Any = _shape("FairnessTable", headings=list[str], rows=list[list[str]])
FairnessHand: Any = _shape("FairnessHand", hand_id=_IdText, hand_number=str | None, note=str)
Luck: Any = _shape("Luck", all_ins=int, big_blinds=float, is_exact=bool, percentile=float, words=str)
LeftOut: Any = _shape("LeftOut", invalid=int, unfinished=int, copies=int, recorded=int, without_board=int)


class FairnessTest(_Open):
    """One test in one room."""

    key: str
    kind: Annotated[str, _one_of(*KINDS)]
    cases: int
    p_value: Annotated[float | None, _doc("Null if the test was not run; `message` says why.")]
    flagged: bool
    message: str
    title: str
    room: str | None
    level: Annotated[float, _doc("The greatest p-value that is flagged.")]
    expected: str
    seen: str
    could_reveal: str
    untested: str
    method: str
    bars: list[FairnessBar]
    table: FairnessTable | None
    hands: list[FairnessHand]


class Fairness(_Open):
    verdict: Annotated[str, _one_of(FLAGGED, NOTHING_FOUND, UNTESTED)]
    answer: str
    luck: Luck | None
    hands: Annotated[int, _doc("The valid ones.")]
    sample_hands: int
    left_out: LeftOut
    tests: list[FairnessTest]


class AuditWarning(_Open):
    """As `cardspeak audit --json`, but that ids are strings."""

    kind: str
    message: str
    hand_id: Id | None
    previous_hand_id: Id | None
    room: str | None
    table_name: str | None
    played_at: Time | None
    hand_number: str | None
    previous_hand_number: str | None
    source: str | None
    line: int | None
    player: str | None
    amount: Amount | None
    currency: str | None
    tournament: NotRequired[str]


class Untested(_Open):
    reason: str
    what: Annotated[str, _doc("What was not tested.")]
    hands: int
    which: Annotated[str, _doc("Which hands these are.")]


class Audit(_Open):
    warnings: list[AuditWarning]
    hands: int
    stacks_compared: Annotated[int, _doc("Hands whose stacks were compared with the hand before.")]
    buttons_followed: Annotated[int, _doc("Hands whose button and blinds were.")]
    untested: list[Untested]
    never_tested: Annotated[str, _doc("What the audit does not test in any hand.")]


class TournamentFinding(_Open):
    code: str
    severity: Annotated[str, _one_of(*SEVERITIES)]
    message: str
    source: str | None
    line: int | None
    hand_id: Id | None


class Tournament(_Open):
    """As `cardspeak tournaments --json`. Null means unknown."""

    room: str
    tournament: str
    currency: str | None
    entries: int
    cost: Annotated[Money | None, _doc("All that was paid, with fees, re-entries, rebuys and add-ons.")]
    entrants: int | None
    place: Annotated[int | None, _doc("That of the last entry.")]
    prize: Money | None
    bounties: Money | None
    net: Money | None
    hands: int
    name: str | None
    player: str
    started_at: _TimeText | None
    kind: str | None
    game: str | None
    limit: str | None
    buy_in: Money | None
    bounty: Money | None
    fee: Money | None
    rebuys: int | None
    rebuy_cost: Money | None
    add_ons: int | None
    add_on_cost: Money | None
    rebuys_paid: Money | None
    prize_currency: str | None
    prize_pool: Money | None
    payouts: list[Money] | None
    ticket: str | None
    last_hand_id: Id | None
    is_sample: bool
    sources: Annotated[list[str], _doc("The files of its summaries.")]
    origins: Annotated[dict[str, str], _doc("For each figure: `summary`, `hands` or `entered`.")]
    entered: Annotated[Json, _doc("What was entered by hand.")]
    findings: list[TournamentFinding]


class Health(_Open):
    status: Annotated[str, _one_of("ok")]
    version: str
    hands: int
    jobs: Annotated[int, _doc("Those that are waiting or running.")]


class Finding(_Open):
    code: Annotated[str, _doc("Such as `bet-too-small`.")]
    severity: Annotated[str, _one_of(*SEVERITIES)]
    line: int
    step: int
    message: str


class StoredFinding(Finding):
    hand_id: Id
    finding_index: Annotated[int, _doc("Its place in the hand, from 1.")]
    hand_number: NullIfEmpty
    source: str
    verdict: Verdict


_RakeAssumed = Annotated[bool, _doc("The log prints no rake, so the payouts were only checked up to one.")]


class _Ruling(_Open):
    game: Annotated[str | None, _doc("Such as `holdem` or `iron-cross`.")]
    limit: Limit | None
    verdict: Verdict
    winners: Annotated[str, _one_of(CONFIRMED, COMPUTED, UNVERIFIABLE, WRONG)] | None
    source: Annotated[str, _doc("The file's name.")]
    line: Annotated[int, _doc("The hand's first line in that file.")]


class CheckedHand(_Ruling):
    hand_id: Annotated[str | None, _doc("The log's own number, as in `cardspeak check --json`.")]
    findings: list[Finding]
    players: list[PlayerNet]
    rake_assumed: _RakeAssumed


_IMPORT = _COUNTS | {
    "import_id": Id,
    "name": str,
    "status": Annotated[str, _one_of(reports.RUNNING, reports.DONE, reports.CANCELLED, reports.UNFINISHED)],
    "is_sample": bool,
    "house_rules": StoredRules,
    "started_at": Time,
    "finished_at": Time | None,
}
Import = _shape("Import", **_IMPORT)
ImportReport: Any = _shape("ImportReport", **_IMPORT, files=list[ImportedFile])


class Job(_Open):
    job_id: str
    name: str
    status: Annotated[str, _one_of(WAITING, RUNNING, DONE, CANCELLED, FAILED)]
    hands: Annotated[int, _doc("Read so far.")]
    share: Annotated[float, _doc("Of the bytes, from 0 to 1.")]
    hands_per_second: int | None
    seconds_left: int | None
    error: Annotated[str | None, _doc("Why it failed.")]
    report: Annotated[ImportReport | None, _doc("Once it is done, or was cancelled while running.")]


class Player(_Open):
    seat: int
    name: str
    player_id: Annotated[Id | None, _doc("Null for an anonymous seat.")]
    is_hero: bool
    position: str | None
    cards: Annotated[str, _encoded(lambda cards: cards.split(), _CardList)] | None
    stack: Annotated[Amount | None, _doc("At the start.")]
    won: Amount | None
    net: Annotated[Amount | None, _doc("Null unless the pot was settled.")]
    net_bb: BigBlinds | None
    result: Annotated[Amount | None, _doc("The net, with cash-outs, insurance and side bounties.")]
    result_bb: BigBlinds | None


class Hand(_Ruling):
    hand_id: Annotated[Id, _doc("Cardspeak's own id.")]
    hand_number: Annotated[NullIfEmpty, _doc("The log's own number.")]
    room: NullIfEmpty
    table_name: NullIfEmpty
    tournament: NullIfEmpty
    played_at: Time | None
    house_rules: StoredRules
    currency: Annotated[str, _doc("An ISO code, `play`, `tournament` or `chips`.")]
    small_blind: Amount | None
    big_blind: Amount | None
    ante: Amount | None
    rake: Amount | None
    fees: Annotated[Amount | None, _doc("Taken from the pot besides the rake, such as a jackpot drop.")]
    pot: Annotated[Amount | None, _doc("Before rake, less uncalled bets.")]
    pot_bb: BigBlinds | None
    boards: Boards
    showdown: bool
    winning_class: str | None
    import_id: Id
    is_sample: bool
    players: list[Player]


class Action(_Open):
    step: int
    street: Annotated[int, _doc("Counted from 0.")]
    seat: int
    action: Annotated[str, _doc("Such as `big-blind`, `call` or `raise`.")]
    amount: Annotated[Amount | None, _doc("The chips added, or returned by a refund.")]
    round_total: Amount | None
    pot_before: Amount | None
    all_in: bool


class SeatAtStep(_Open):
    seat: int
    stack: Annotated[Money | None, _doc("Null if the log does not give it.")]
    bet: Money
    won: Money
    cards: _CardList
    out: bool
    all_in: bool


class Step(_Open):
    step: Annotated[int, _doc("The table after this many events. A run of antes or of deals is one step.")]
    kind: Annotated[
        str, _one_of("seats", "antes", "deal", "board", "move", "cards", "payout", "fault", "unfinished")
    ]
    street: str
    caption: str
    lines: Annotated[list[int], _doc("In the source file.")]
    to_act: Annotated[int | None, _doc("A seat.")]
    boards: Boards
    pots: Annotated[list[Pot], _doc("In the middle, without this round's bets.")]
    players: list[SeatAtStep]


class ReplayedHand(Hand):
    findings: list[Finding]
    actions: list[Action]
    steps: list[Step]
    pots: Annotated[
        list[AwardedPot],
        _doc("The seats that each pot is due to. It is not `certain` if a contender's cards are unknown."),
    ]
    rake_assumed: _RakeAssumed
    text: Annotated[str, _doc("The hand as it was logged.")]


Check = _shape("Check", hands=list[CheckedHand], counts=Verdicts)
ImportPage = _page("ImportPage", "imports", Import)
HandPage = _page("HandPage", "hands", Hand)
FindingPage = _page("FindingPage", "findings", StoredFinding)


class Variant(_Open):
    game: str
    limit: Limit
    house_rules: _RuleObject
    hands: Annotated[int, _doc("Valid ones.")]
    left_out: int
    all_in_pending: int
    decisions_pending: Annotated[int, _doc("Hands that spots cannot count yet.")]
    stats: Annotated[dict[str, Rate], _doc("By a rate's key, or a saved spot's name.")]
    showdowns: dict[str, dict[Any, int]]  # JSON makes text of the keys that are numbers or flags
    rounds: list[Round]
    result_bb: NotRequired[float | None]
    result_bb_per_100: NotRequired[float | None]
    net_bb: NotRequired[float | None]
    bb_per_100: NotRequired[float | None]
    results: NotRequired[Annotated[list[Results], _doc("With a player: cash games, then tournaments.")]]


class ExportReport(_Open):
    status: Annotated[str, _one_of("waiting", "running", "done", "failed")]
    written: int
    left_out: Annotated[dict[str, int], _doc("Hands, by reason.")]
    changed: Annotated[dict[str, int], _doc("Hands, by reason.")]
    lines: list[str]
    error: str | None


def hand(row: Json) -> Json:
    """A Hand, from a row of `api_lists.hands`."""
    boards = [board.split() for board in row["board"].split("/") if board.strip()]
    fields = {name: value for name, value in row.items() if name not in ("board", "seats")}
    return fields | {"boards": boards, "players": row["seats"]}


def replayed_hand(row: Json, actions: list[Json], replay: Json, text: str) -> Json:
    """A ReplayedHand, from a hand's rows and the document that the replayer plays."""
    seats = [seat["number"] for seat in replay["seats"]]
    return hand(row) | {
        "findings": [_picked(finding, Finding.__annotations__) for finding in replay["findings"]],
        "actions": actions,
        "steps": [_step(frame, seats) for frame in replay["frames"]],
        "pots": [
            _pot(share) | {"winners": [seats[each] for each in share["winners"]], "certain": share["certain"]}
            for share in (replay["result"]["shares"] if replay["result"] else [])
        ],
        "rake_assumed": bool(replay["result"] and replay["result"]["rake_assumed"]),
        "text": text,
    }


def _step(frame: Json, seats: list[int]) -> Json:
    """A Step: the replayer's frame, less what is only for drawing."""
    return _picked(frame, ("step", "kind", "street", "caption", "lines")) | {
        "to_act": None if frame["turn"] is None else seats[frame["turn"]],
        "boards": [[card["card"] for card in board] for board in frame["boards"] if board],
        "pots": [_pot(pot) for pot in frame["pots"]],
        "players": [
            SeatAtStep(
                seat=number,
                stack=seat["stack"] and _money(seat["stack"]),
                bet=_money(seat["bet"]),
                won=_money(seat["won"]),
                cards=[card["card"] for card in seat["cards"]],
                out=seat["out"],
                all_in=seat["all_in"],
            )
            for number, seat in zip(seats, frame["seats"], strict=True)
            if seat is not None
        ],
    }


def _picked(fields: Json, names: Iterable[str]) -> Json:
    return {name: fields[name] for name in names}


def _pot(drawn: Json) -> Json:
    return {"name": drawn["name"], "amount": _money(drawn["amount"])}


def _money(drawn: Json | None) -> str:
    """A frame's amount, without the currency's sign and the commas. It is exact."""
    return "0" if drawn is None else re.sub("[^-0-9.]", "", drawn["text"])
