"""`cardspeak nights`."""

import json
from datetime import datetime
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardspeak.commands.options import Db, Json, fail, open_store
from cardspeak.commands.tables import new_table, plain_console
from replay.wording import amount_text, counted, money, printable

if TYPE_CHECKING:
    from warehouse.nights.bookkeeping import Gap, Transfer
    from warehouse.nights.ledger_check import LedgerCheck
    from warehouse.nights.night import Night, Payment, Person
    from warehouse.nights.standings import Standings

NightId = Annotated[
    int | None, typer.Argument(metavar="[NIGHT]", help="A night's number in `cardspeak nights`.")
]
Fields = dict[str, Any]


def _day(flag: str, words: str) -> Any:
    return typer.Option(flag, metavar="DATE", formats=["%Y-%m-%d"], help=words)


def nights(
    night_id: NightId = None,
    db: Db = None,
    as_json: Json = False,
    group: Annotated[str | None, typer.Option(metavar="NAME", help="List only this group's nights.")] = None,
    season: Annotated[
        int | None, typer.Option(metavar="YEAR", min=1, max=9999, help="Only that year's.")
    ] = None,
    first: Annotated[datetime | None, _day("--from", "Only nights from this date on.")] = None,
    last: Annotated[datetime | None, _day("--to", "Only nights up to this date.")] = None,
) -> None:
    """List a home game's nights and standings, or settle one night."""
    from service.reports import all_nights, audited_night, night_and_ledger
    from warehouse.nights.standings import Season, chosen, standings

    if night_id is None:
        with open_store(db, only_reads=True) as store:
            found = store.run(all_nights)
        wanted = Season.of(season, first and first.date(), last and last.date())
        kept = {each.night_id for each in chosen([night.summary() for night in found], group, wanted)}
        found = [night for night in found if night.night_id in kept]
        tables = standings(found)
        if as_json:
            ranked = [_standings_json(each) for each in tables]
            print(json.dumps({"nights": [_summary_json(each) for each in found], "standings": ranked}))
        else:
            _print_all(found, tables)
        return
    with open_store(db, only_reads=True) as store:
        night, warnings = store.run(audited_night, night_id)
        check = store.run(night_and_ledger, night_id)
    if night is None:
        fail(f"There is no night {night_id}. `cardspeak nights` lists them.")
    if as_json:
        print(
            json.dumps(
                _night_json(night) | {"warnings": warnings, "pokernow_ledger": check and _check_json(check)}
            )
        )
    else:
        _print_night(night, [warning["message"] for warning in warnings])
        if check:
            _print_check(night, check)


def _print_all(found: "list[Night]", tables: "list[Standings]") -> None:
    from warehouse.nights.words import date_text

    console = plain_console()
    if not found:
        console.print("There are no nights. They come from recorded hands, PHH, and PokerNow.")
        return
    table = new_table(["Night", "Date", "Name", "Group"], ["Hands", "Players", "Bought in", "Off by"])
    for night in found:
        figures = [f"{night.played:,}", str(len(night.people)), night.money(night.bought_in)]
        figures.append(night.money(night.imbalance, True) if night.is_off else "")
        names = map(printable, (night.name, night.group))
        table.add_row(str(night.night_id), date_text(night), *names, *figures)
    console.print(table)
    for own in tables:
        over = counted(len(own.nights), "night")
        console.print(f"\nStandings in {printable(own.currency)}, over {over} of {printable(own.group)}")
        table = new_table(["Player"], ["Nights", "Won", "Hands", "Bought in", "Net"])
        for person in own.people:
            counts = [f"{count:,}" for count in (len(person.nets), person.nights_won, person.hands)]
            amounts = [money(person.bought_in, own.currency), money(person.net, own.currency, True)]
            table.add_row(printable(person.name), *counts, *amounts)
        console.print(table)
    console.print("\n`cardspeak nights NIGHT` settles one.")


def _print_night(night: "Night", warnings: list[str]) -> None:
    from warehouse.nights.words import settlement_lines

    title, *settlement = settlement_lines(night)
    print(printable(f"{title}: {counted(night.played, 'hand')}, in {night.currency}"), end="\n\n")
    headings = ["Hands", "Buy-ins", "Bought in", "Cashed out", "Stack", "Net"]
    table = new_table(["Player"], headings + ["Money"] * bool(night.rate))
    for person in night.people:
        name = printable(person.name) + (" *" if person.inferred else "")
        amounts = [night.money(amount) for amount in (person.bought_in, person.cashed_out, person.stack)]
        amounts.append(night.money(person.net, True))
        amounts += [night.cash(night.won(person), True)] * bool(night.rate)
        table.add_row(name, f"{person.hands:,}", str(len(person.buy_ins)), *amounts)
    plain_console().print(table)
    inferred = any(person.inferred for person in night.people)
    lines = ["* Inferred from the stacks."] if inferred else []
    lines += ["", *settlement] + ["", "Biggest pots"] * bool(night.hands)
    for hand, winners in night.biggest_pots():
        lines.append(
            f"{night.money(hand.pot or Decimal(0))} in {hand.label}: {', '.join(winners) or 'nobody'}"
        )
    if warnings:
        lines += ["", "Audit", *warnings]
    print("\n".join(map(printable, lines)))


def _print_check(night: "Night", check: "LedgerCheck") -> None:
    print("", check.verdict, *check.remarks, sep="\n")
    if not check.people:
        return
    table = new_table(["Player"], ["In, log", "In, ledger", "Net, log", "Net, ledger", "Agree"])
    for each in check.people:
        amounts = [night.money(amount) for amount in (each.log_bought_in, each.ledger_bought_in)]
        amounts += [night.money(amount, True) for amount in (each.log_net, each.ledger_net)]
        table.add_row(printable(each.name), *amounts, "yes" if each.agrees else "NO")
    plain_console().print("", table)


def _check_json(check: "LedgerCheck") -> Fields:
    figures = ("log_bought_in", "ledger_bought_in", "log_net", "ledger_net")
    people = [
        {"name": each.name, "agrees": each.agrees} | {key: amount_text(getattr(each, key)) for key in figures}
        for each in check.people
    ]
    return {"source": check.source, "agrees": check.agrees, "message": check.verdict, "people": people}


def _summary_json(night: "Night") -> Fields:
    return {
        "night": night.night_id,
        "name": night.name,
        "room": night.room,
        "table": night.table,
        "currency": night.currency,
        "is_sample": night.is_sample,
        "started_at": night.started_at and f"{night.started_at.isoformat()}Z",
        "ended_at": night.ended_at and f"{night.ended_at.isoformat()}Z",
        "hands": night.played,
        "players": len(night.people),
        "bought_in": amount_text(night.bought_in),
        "rake": amount_text(night.rake),
        "imbalance": amount_text(night.imbalance),
        "group": night.group,
        "date": night.date and night.date.isoformat(),
        "rate": night.rate and amount_text(night.rate),
        "settled_in": night.settled_in,
        "settled": not night.is_off,
    }


def _night_json(night: "Night") -> Fields:
    count = night.count
    return _summary_json(night) | {
        "people": [_person_json(night, person) for person in night.people],
        "payments": [_payment_json(each) for each in night.payments],
        "paid": [_payment_json(each) for each in night.payments if each.paid],
        "problems": [{"entry": each.entry, "message": each.message} for each in night.problems],
        "count": count and {"difference": amount_text(count.difference), "share": count.share},
        "gaps": [_gap_json(night, gap) for gap in night.gaps + night.closed_gaps],
        "biggest_pots": [
            {"hand_id": hand.hand_id, "pot": amount_text(hand.pot or Decimal(0)), "winners": winners}
            for hand, winners in night.biggest_pots()
        ],
    }


def _payment_json(payment: "Payment") -> Fields:
    return {"from": payment.payer, "to": payment.payee, "amount": amount_text(payment.amount)}


def _person_json(night: "Night", person: "Person") -> Fields:
    return {
        "name": person.name,
        "identity": person.identity,
        "hands": person.hands,
        "bought_in": amount_text(person.bought_in),
        "cashed_out": amount_text(person.cashed_out),
        "stack": amount_text(person.stack),
        "bounties": amount_text(person.bounties),
        "net": amount_text(person.net),
        "adjustment": amount_text(person.adjustment),
        "money": amount_text(night.won(person)),
        "left_out": amount_text(night.left_out.get(person, Decimal(0))),
        "entries": [_transfer_json(transfer) for transfer in person.transfers],
        "stacks": [[played, amount_text(stack)] for played, stack in person.stacks().items()],
    }


def _transfer_json(transfer: "Transfer") -> Fields:
    amount, hand_id = amount_text(transfer.amount), transfer.hand and transfer.hand.hand_id
    return {"kind": transfer.kind, "amount": amount, "inferred": transfer.inferred, "hand_id": hand_id}


def _gap_json(night: "Night", gap: "Gap") -> Fields:
    from warehouse.nights.words import gap_text

    return {
        "cause": gap.cause,
        "hand_id": gap.hand and gap.hand.hand_id,
        "amount": amount_text(gap.total),
        "shares": {person.name: amount_text(share) for person, share in night.shares(gap).items()},
        "message": gap_text(night, gap),
    }


def _standings_json(own: "Standings") -> Fields:
    people = [
        {
            "name": person.name,
            "nights": len(person.nets),
            "nights_won": person.nights_won,
            "hands": person.hands,
            "bought_in": amount_text(person.bought_in),
            "net": amount_text(person.net),
            "nets": [[own.nights[index].night_id, amount_text(net)] for index, net in person.nets.items()],
        }
        for person in own.people
    ]
    return {"group": own.group, "currency": own.currency, "nights": len(own.nights), "people": people}
