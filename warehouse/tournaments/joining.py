"""Makes one result of a tournament's evidence. docs/reference/tournaments.md gives the rules."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from replay.record.tournament import Finish, Tournament
from warehouse.tournaments.evidence import Evidence, Key, Summary, has_ended, total
from warehouse.tournaments.result import ENTERED, HANDS, SUMMARY, Result

ONE_ENTRY = ("sit-and-go", "jackpot")  # the kinds that have no re-entry

_ZERO = Decimal(0)
_PRICE = ("currency", "buy_in", "bounty", "fee")  # taken together, since sources divide it differently
_PAID = ("cost", *_PRICE[1:], "rebuy_cost", "add_on_cost", "rebuys_paid")  # in `currency`
_WON = ("prize", "bounties", "prize_pool")  # in `prize_currency`
_COPIED = (
    *("name", "game", "limit", "kind", "prize_currency", "rebuy_cost", "add_on_cost", "entrants"),
    "prize_pool",
)


@dataclass
class Account:
    """What one source gives: the summaries, or the hands. A figure that it does not give is absent."""

    figures: dict[str, Any] = field(default_factory=dict)
    price: dict[str, Any] = field(default_factory=dict)
    places: list[int] = field(default_factory=list)  # of each entry that has one
    has_ended: bool = False  # it tells of the end of their last entry
    knockout: bool = False

    def add(self, **figures: Any) -> None:
        self.figures |= {name: value for name, value in figures.items() if value not in (None, "")}

    def add_terms(self, said: Tournament) -> None:
        self.add(currency=said.currency, **{name: getattr(said, name) for name in _COPIED})
        self.knockout |= said.knockout or bool(said.bounty)
        if said.buy_in is not None:
            self.price = {name: getattr(said, name) for name in _PRICE}

    @property
    def entry_cost(self) -> Decimal | None:
        return total([self.price.get(name) for name in _PRICE[1:]])


def from_summaries(evidence: Evidence) -> Account:
    account = Account()
    ordered = sorted(evidence.summaries, key=lambda each: _fullness(each, evidence.names))
    for each in ordered:
        account.add_terms(each.said)
        account.add(started_at=each.started_at)
        if each.said.hero in evidence.names:
            account.add(rebuys=each.said.rebuys, add_ons=each.said.add_ons, rebuys_paid=each.said.rebuys_paid)
    own = [each for each in ordered if each.said.hero in evidence.names or _own(each.said, evidence.names)]
    if not own:
        return account
    fullest = own[-1].said
    entries = _own(fullest, evidence.names)
    stated = fullest.entries or 1 if fullest.hero in evidence.names else 1
    is_total = fullest.prizes_include_bounties
    if stated == 1 and own[-1].listed == 1 and fullest.kind not in ONE_ENTRY and not is_total:
        # Some rooms write a summary for each entry.
        ended = [one for each in own for one in _own(each.said, evidence.names) if one.place is not None]
        entries = list({one.place: one for one in ended}.values()) or entries
    account.add(entries=max(stated, len(entries)), bounties=total([one.bounties for one in entries]))
    if is_total:
        account.add(bounties=_ZERO)
    account.places = [one.place for one in entries if one.place is not None]
    if entries and has_ended(entries[-1]):
        _add_finish(account, entries)
    return account


def _own(said: Tournament, names: set[str]) -> list[Finish]:
    """The person's entries in a summary, in order. An unnamed hero is someone else if the person is named."""
    own = [one for one in said.finishes if one.player in names]
    return [one for one in own if one.player] or own


def _fullness(summary: Summary, names: set[str]) -> tuple[int, ...]:
    """Sorts summaries in the order in which the room must have written them."""
    said = summary.said
    own = _own(said, names)
    place = min((one.place for one in own if one.place is not None), default=None)
    lasted = 0 if said.kind in ONE_ENTRY else -(place or 0)
    paid = any(one.prize or one.ticket for one in own)
    return place is not None, said.entries or 1, said.entrants or 0, summary.placed, paid, lasted


def from_hands(evidence: Evidence) -> Account:
    account, play, logged = Account(), evidence.play, evidence.logged
    if play is None:
        return account
    account.add(game=play.game, limit=play.limit, started_at=play.first_at)
    if logged is None:
        return account
    account.add_terms(logged)
    if logged.started_at:
        account.add(started_at=datetime.fromtimestamp(logged.started_at, UTC).replace(tzinfo=None))
    own = [one for one in logged.finishes if one.player in evidence.names]
    last = evidence.last_hand_finish
    earlier = [one for one in own if has_ended(one) and one is not last]
    # Whoever plays on after losing every chip has paid again: for a re-entry, unless the log has rebuys.
    again = len(earlier) if logged.rebuys or logged.rebuys_paid else max(len(earlier), play.comebacks)
    account.add(entries=max(logged.entries or 1, 1 + again), rebuys=logged.rebuys, add_ons=logged.add_ons)
    account.add(bounties=total([one.bounties for one in own]), rebuys_paid=logged.rebuys_paid)
    if last is not None:
        _add_finish(account, [*earlier, last])
        account.places = [one.place for one in (*earlier, last) if one.place is not None]
    return account


def _add_finish(account: Account, entries: list[Finish]) -> None:
    last = entries[-1]
    account.has_ended = True
    account.add(place=last.place, ticket=last.ticket)
    if last.prize is not None:
        account.add(prize=total([one.prize for one in entries]))


def is_one_table(figures: dict[str, Any], most_players: int) -> bool:
    return figures.get("kind") == "jackpot" or 0 < figures.get("entrants", 0) <= most_players


def join(key: Key, evidence: Evidence, summaries: Account, hands: Account, one_table: bool) -> Result:
    """What the user entered outranks a summary, and a summary the hands."""
    play, entered = evidence.play, evidence.entered
    price = summaries.price or hands.price
    layers = [
        (ENTERED, evidence.once_recorded),
        (HANDS, hands.figures),
        (SUMMARY, summaries.figures),
        (SUMMARY if summaries.price else HANDS, price),
    ]
    if play is not None and one_table:
        layers.insert(0, (HANDS, {"place": play.last_place}))
    # The summary may be of an earlier entry, or leave out what was paid later.
    counts = ("entries", "rebuys", "add_ons")
    more = {name: hands.figures[name] for name in counts if _hands_know_more(name, summaries, hands)}
    known: dict[str, Any] = {}
    origins: dict[str, str] = {}
    typed = {name: value for name, value in entered.items() if name != "currency"}
    for origin, figures in (*layers, (HANDS, more), (ENTERED, typed)):
        for name, value in figures.items():
            if value is not None:
                known[name], origins[name] = value, origin
    if "entries" in more and evidence.summaries:  # so its finish is not the last entry's
        for name in {"place", "prize"} - entered.keys():
            known[name], origins[name] = hands.figures.get(name), HANDS
    known.setdefault("entries", 1)
    if "cost" not in known:
        known["cost"], origins["cost"] = _cost(known), origins.get("buy_in", HANDS)
    if summaries.has_ended and not hands.has_ended and origins.get("bounties") == HANDS:
        known["bounties"] = None  # the missing hands may have more
    # A list of everyone's prizes leaves the bounties out, whereas the hands would have told of any.
    none_unseen = hands.has_ended or not (summaries.knockout or hands.knockout)
    if "bounties" not in known and known.get("prize") is not None and none_unseen:
        known["bounties"], origins["bounties"] = _ZERO, origins["prize"]
    known["prize_currency"] = known.get("prize_currency") or known.get("currency")
    payouts = _payouts(evidence, known.get("prize_pool"))
    if "currency" in entered:
        if _use_entered_currency("currency", _PAID, entered, known):
            origins["currency"] = ENTERED
        paid_out_in = known["prize_currency"]
        if _use_entered_currency("prize_currency", _WON, entered, known) and paid_out_in:
            payouts = None
    if known["cost"] == 0:  # a freeroll is in the money that it pays
        known["currency"] = known["prize_currency"]
    samples = [each.is_sample for each in evidence.summaries] + ([play.is_sample] if play else [])
    result = Result(
        *key,
        **{name: _tidy(value) for name, value in known.items()},
        player=max(evidence.names, default=""),
        hands=play.hands if play else 0,
        last_hand_id=play.last_hand_id if play else None,
        payouts=payouts,
        is_sample=bool(samples) and all(samples),
        sources=tuple(dict.fromkeys(each.source for each in evidence.summaries)),
        origins={name: origins[name] for name in origins if known[name] is not None},
        entered={name: _tidy(value) for name, value in entered.items()},
    )
    return replace(result, net=_net(result))


def _use_entered_currency(
    label: str, amounts: tuple[str, ...], entered: dict[str, Any], known: dict[str, Any]
) -> bool:
    """Gives the amounts the entered currency, if one of them was entered or the records state none.

    Recorded amounts in another currency then become unknown. Returns whether the currency changed.
    """
    recorded = known.get(label)
    if recorded == entered["currency"] or (recorded and not any(entered.get(name) for name in amounts)):
        return False
    if recorded:
        known |= {name: None for name in amounts if known.get(name) and name not in entered}
    known[label] = entered["currency"]
    return True


def _hands_know_more(name: str, summaries: Account, hands: Account) -> bool:
    # Chips bought again after a bust look like a re-entry in a log that does not mention rebuys.
    if name == "entries" and (summaries.figures.get("rebuys") or summaries.figures.get("kind") in ONE_ENTRY):
        return False
    return bool(hands.figures.get(name, 0) > summaries.figures.get(name, 0))


def _cost(known: dict[str, Any]) -> Decimal | None:
    entry = total([known.get(name) for name in _PRICE[1:]]) if "buy_in" in known else None
    bought = [
        (known["entries"], entry),
        (known.get("rebuys"), known.get("rebuy_cost")),
        (known.get("add_ons"), known.get("add_on_cost")),
    ]
    if "rebuys_paid" in known:
        bought[1:] = [(1, known["rebuys_paid"])]
    if any(count and price is None for count, price in bought):
        return None
    return total([count * price for count, price in bought if count and price is not None])


def _net(result: Result) -> Decimal | None:
    if result.cost is None or result.prize is None or result.bounties is None:
        return None
    if (result.prize or result.bounties) and result.prize_currency != result.currency:
        return None
    net: Decimal = _tidy(result.prize + result.bounties - result.cost)
    return net


def _payouts(evidence: Evidence, pool: Decimal | None) -> tuple[Decimal, ...] | None:
    texts = [each.said for each in reversed(evidence.summaries)]
    for said in texts + ([evidence.logged] if evidence.logged else []):
        paid = {one.place: one.prize for one in said.finishes if one.place and one.prize}
        if not paid or max(paid) != len(paid):
            continue
        bubble = any(one.place == len(paid) + 1 and not one.ticket for one in said.finishes)
        if said.lists_everyone or bubble or sum(paid.values()) == pool:
            return tuple(_tidy(paid[place]) for place in sorted(paid))
    return None


def _tidy(value: Any) -> Any:
    """Money without the zeros that the database adds."""
    return Decimal(format(value.normalize(), "f")) if isinstance(value, Decimal) else value
