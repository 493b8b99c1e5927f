"""A stored night as JSON, for the pages that change it. Amounts are text."""

from decimal import Decimal

from replay.frames.snapshot import Json
from replay.rules.games import GAMES
from replay.wording import listed, money
from service.nights import hands
from service.recorder.draft import amount_text
from service.recorder.view import view_json
from warehouse.nights import stored
from warehouse.nights.ledger import ZERO, Line, follow, money_nets, payments
from warehouse.nights.stored import StoredNight


def listed_json(night: StoredNight) -> Json:
    return _about(night) | {
        "players": [player.name for player in night.players],
        "hands": sum(entry.kind in (stored.HAND, stored.RESULT) for entry in night.entries),
        "live": night.live is not None,
        "counted": bool(night.entries) and night.entries[-1].kind == stored.COUNT,
    }


def night_json(night: StoredNight) -> Json:
    tally = follow(night)
    owed = money_nets(night, tally)
    names = {player.id: player.name for player in night.players}
    players = []
    for player in night.players:
        account = tally.accounts[player.id]
        figures = ("stack", "bought_in", "cashed_out", "adjustment", "net")
        players.append(
            vars(player)
            | {key: amount_text(getattr(account, key)) for key in figures}
            | {
                "hands": account.hands,
                "stack_text": money(account.stack, night.currency),
                "bought_in_text": money(account.bought_in, night.currency),
                "cashed_out_text": money(account.cashed_out, night.currency),
                "adjustment_text": money(account.adjustment, night.currency, signed=True),
                "net_text": money(account.net, night.currency, signed=True),
                "money_text": money(owed[player.id], night.settled_in, signed=True),
            }
        )
    on_table = sum((each.bought_in - each.cashed_out for each in tally.accounts.values()), ZERO)
    return _about(night) | {
        "zone": night.zone,
        "revision": night.revision,
        "settled": not tally.problems,
        "players": players,
        "on_table": amount_text(on_table),
        "on_table_text": money(on_table, night.currency),
        "entries": [_line_json(line, names, night.currency) for line in tally.lines],
        "problems": [
            {
                "entry": line.entry.id,
                "number": line.number,
                "action": line.entry.action,
                "message": line.problem,
            }
            for line in tally.problems
        ],
        "payments": [
            due._asdict()
            | {
                "amount": amount_text(due.amount),
                "text": f"{names[due.payer]} pays {names[due.payee]} " + money(due.amount, night.settled_in),
            }
            for due in payments(night, tally)
        ],
        "games": _games_json(night),
        "live": night.live and _live_json(night, night.live),
    }


def hand_json(night: StoredNight, entry_id: str) -> Json | None:
    """A recorded hand with today's stacks, ready to correct; None if the night has no such hand."""
    entry = night.entry(entry_id)
    if entry is None or entry.draft is None:
        return None
    return _played_json(hands.play_saved(night, entry)) | {"hand_id": _id(entry.hand_id)}


def _about(night: StoredNight) -> Json:
    about = {"id": night.id, "number": str(night.number), "name": night.name, "group": night.group}
    rate = {"rate": f"{night.rate:f}" if night.rate else None, "rate_currency": night.rate_currency}
    return about | {"date": night.date.isoformat(), "currency": night.currency} | rate


def _id(hand_id: int | None) -> str | None:
    return None if hand_id is None else str(hand_id)


def _played_json(played: hands.Played) -> Json:
    view = played.position and view_json(played.position)
    return {"draft": played.draft, "view": view, "problem": played.problem, "action": played.action}


def _live_json(night: StoredNight, live: Json) -> Json:
    entry = night.entry(live["id"])
    saved = entry is not None and entry.draft == live and not entry.problem
    return _played_json(hands.play_live(night)) | {"saved": saved, "hand_id": entry and _id(entry.hand_id)}


def _games_json(night: StoredNight) -> list[Json]:
    """Each game of the night, with the limit, house rules and stakes that it last had. The latest is last."""
    games: dict[str, Json] = {}
    for draft in filter(None, [*(entry.draft for entry in night.entries), night.live]):
        own_board = draft["house_rules"].keys() & {"_places", "_lines"}
        name = "Own board" if own_board else GAMES[draft["game"]].name
        stakes = {key: amount for key, amount in draft["stakes"].items() if key != "straddle"}
        games.pop(name, None)
        games[name] = {key: draft[key] for key in ("game", "limit", "house_rules")}
        games[name] |= {"name": name, "stakes": stakes}
    return list(games.values())


def _texts(amounts: dict[str, Decimal]) -> dict[str, str]:
    return {player: amount_text(amount) for player, amount in amounts.items()}


def _line_json(line: Line, names: dict[str, str], currency: str) -> Json:
    entry = line.entry
    plain = ("id", "kind", "player", "leaves", "game", "share", "time", "action")
    return {key: getattr(entry, key) for key in plain} | {
        "amount": None if entry.amount is None else amount_text(entry.amount),
        "amounts": _texts(entry.amounts),
        "hand_id": _id(entry.hand_id),
        "number": line.number,
        "text": _words(line, names, currency),
        "changes": _texts(line.amounts),
        "stacks": _texts(line.stacks),
        "difference": amount_text(line.difference),
        "difference_text": money(abs(line.difference), currency),
        "shares": _texts(line.shares),
        "shares_text": {
            key: money(share, currency, signed=True) for key, share in line.shares.items() if share
        },
        "problem": line.problem,
    }


def _words(line: Line, names: dict[str, str], currency: str) -> str:
    entry = line.entry
    if entry.kind in (stored.BUY_IN, stored.CASH_OUT):
        verb = "buys in for {}" if entry.kind == stored.BUY_IN else "takes {} off the table"
        amount = money(abs(line.amounts[entry.player]), currency)
        return f"{names[entry.player]} {('leaves with {}' if entry.leaves else verb).format(amount)}"
    if entry.kind == stored.COUNT:
        off = f"{money(abs(line.difference), currency)} {'over' if line.difference > 0 else 'short'}"
        return f"The chips are counted: {off if line.difference else 'they add up'}"
    if entry.kind == stored.GAP:
        moved = [f"{names[player]} {money(each, currency, True)}" for player, each in entry.amounts.items()]
        return f"The stacks changed between hands: {', '.join(moved)}"
    wins = [f"{names[player]} wins {money(net, currency)}" for player, net in line.amounts.items() if net > 0]
    outcome = "not counted" if line.problem else listed(wins) if wins else "no chips change hands"
    return f"Hand {line.number}{f', {entry.game}' if entry.game else ''}: {outcome}"
