"""Warnings that take more than one hand to see. None changes a verdict."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from replay.record.traits import traits_of
from replay.wording import counted, listed, money
from warehouse.audit import button, query
from warehouse.audit.coverage import Coverage, coverage
from warehouse.db.database import Database
from warehouse.derived.stale import VENUE
from warehouse.filters.definitions import Filters

STACK_CHANGE = "stack-change"
MISSING_HANDS = "missing-hands"
LEDGER_SUM = "ledger-sum"
# These two are found by working out the night, and not by the query.
NIGHT_OFF = "night-unsettled"
COUNT_OFF = "count-shared"

KINDS = {
    LEDGER_SUM: "A ledger does not sum to zero",
    STACK_CHANGE: "A stack changed between hands",
    MISSING_HANDS: "Hands are missing",
    button.STAYED: "The button did not move",
    button.JUMPED: "The button jumped",
    button.BACKWARDS: "The button went backwards",
    button.BLIND_SKIPPED: "A player skipped the big blind",
    button.BLIND_REPEATED: "A player paid the big blind twice running",
    button.BLIND_DODGED: "A player keeps sitting out the big blind",
}
SPANS = (LEDGER_SUM, button.BLIND_DODGED)  # their two hands are the first and the last of several

_ABOUT = ("room", "table_name", "played_at", "hand_number", "previous_hand_number", "source", "player")


def audit(database: Database, hand_ids: Sequence[int] | None = None) -> pl.DataFrame:
    """The warnings whose later hand is one of these, or about every hand that counts; the latest first.

    The columns start `kind`, `message`, `hand_id`, `previous_hand_id`. For the `SPANS`, the two hands are
    the last and the first. `amount` is the chips that appeared, or vanished if negative. `line` is where
    the later hand starts in its `source`.
    """
    return audit_and_coverage(database, hand_ids)[0]


def audit_and_coverage(
    database: Database, hand_ids: Sequence[int] | None = None
) -> tuple[pl.DataFrame, Coverage]:
    """As `audit`, with how much of those hands' venues could be tested."""
    where, wanted = Filters().where()[0], "true"
    if hand_ids is not None:
        wanted = "hand_id IN (FROM audited)"
        where = f"{VENUE} IN (SELECT {VENUE} FROM hands h WHERE {wanted})"
    sql = f"""WITH audited AS MATERIALIZED (FROM audited_ids),
        found AS MATERIALIZED ({query.found(where)})
        SELECT * {query.unexcused("found")} AND {wanted}
        UNION ALL BY NAME
        SELECT kind, reasons, sum(times)::BIGINT AS times FROM found WHERE kind = '{query.TALLY}' GROUP BY ALL
        ORDER BY {query.LATEST_FIRST}"""
    audited = pl.DataFrame({"hand_id": list(hand_ids or ())}, schema={"hand_id": pl.Int64})
    with database.view("audited_ids", audited), database.view("changed_ids", same_ids(database)):
        rows = database.frame(sql)
    tallies = rows.filter(kind=query.TALLY).select("reasons", "times")
    return worded(database, rows.remove(kind=query.TALLY)), coverage(tallies.rows())


def worded(database: Database, found: pl.DataFrame) -> pl.DataFrame:
    """Rows of the audit's query, with a message each and the columns that `audit` gives."""
    names = _names(database, found["hand_id"].unique().to_list())
    texts = [_message(row, names.get(row["hand_id"], {})) for row in found.iter_rows(named=True)]
    messages = pl.Series("message", texts, dtype=pl.String)
    told = found.select("kind", messages, "hand_id", "previous_hand_id", *_ABOUT, "amount", "currency")
    with database.view("warned", found.select("hand_id")):
        lines = database.frame("SELECT hand_id, line FROM hands SEMI JOIN warned USING (hand_id)")
    return told.join(lines, on="hand_id", how="left", maintain_order="left")


def same_ids(database: Database) -> pl.DataFrame:
    """Each id that a log says was changed, with one id to stand for its whole chain."""
    chains: dict[int, set[int]] = {}
    for former, new in database.rows(
        "SELECT DISTINCT former_player_id, player_id FROM ledger_entries WHERE former_player_id IS NOT NULL"
    ):
        chain = chains.get(former, {former}) | chains.get(new, {new})
        chains.update(dict.fromkeys(chain, chain))
    columns = {"player_id": list(chains), "who": [min(chain) for chain in chains.values()]}
    return pl.DataFrame(columns, schema={"player_id": pl.Int64, "who": pl.Int64})


def _names(database: Database, hand_ids: list[int]) -> dict[int, dict[str, str]]:
    """For each hand, what the other pages call each player that it seats."""
    if not hand_ids:
        return {}
    sql = """SELECT hand_id, s.player, i.name FROM seats s SEMI JOIN warned USING (hand_id)
        JOIN player_identities i USING (player_id) WHERE s.player <> i.name"""
    names: dict[int, dict[str, str]] = {}
    with database.view("warned", pl.DataFrame({"hand_id": hand_ids}, schema={"hand_id": pl.Int64})):
        for hand_id, seated, name in database.rows(sql):
            names.setdefault(hand_id, {})[seated] = name
    return names


def _message(row: dict[str, Any], names: dict[str, str]) -> str:
    def figure(key: str) -> str:
        return money(abs(row[key]), row["currency"])

    if row["kind"] in button.KINDS:
        return _button_message(row, names)
    if row["kind"] == MISSING_HANDS:
        if row["skipped"] is None:
            moves = sorted(
                (-each["change"], names.get(each["player"], each["player"])) for each in row["changed"]
            )
            changes = ", ".join(
                f"{name} {'-' if loss > 0 else '+'}{money(abs(loss), row['currency'])}"
                for loss, name in moves
            )
            return f"Stacks moved as if there had been play in between: {changes}."
        return f"The table's numbering skips {counted(row['skipped'], 'hand')}."
    rose = row["amount"] > 0
    if row["kind"] == LEDGER_SUM:
        rake = f", {figure('raked')} was raked" if row["raked"] else ""
        return (
            f"Players brought {figure('paid_in')} and took away {figure('paid_out')}{rake}, "
            f"and {figure('held')} is still on the table. "
            f"That is {figure('amount')} too {'much' if rose else 'little'}."
        )
    story = [] if row["had"] is None else [f"ended a hand with {figure('had')}"]
    if row["brought"] or not story:
        story.append(f"{'took away' if row['brought'] < 0 else 'brought'} {figure('brought')}")
    if lacking := traits_of(row["format"]).without_ledger:
        why = lacking
    elif not rose or row["logs_buy_ins"]:
        why = "Nothing in the log explains it."
    elif row["currency"] == "tournament":
        why = "It does not look like a rebuy or an add-on."
    else:
        why = "That is above what players top up to at these stakes."
    return (
        f"{names.get(row['player'], row['player'])} {', '.join(story)} and began "
        f"{'their first' if row['had'] is None else 'the next'} "
        f"with {figure('stack')}, which is {figure('amount')} {'more' if rose else 'less'}. {why}"
    )


def _button_message(row: dict[str, Any], names: dict[str, str]) -> str:
    def name(key: str) -> str:
        return str(names.get(row[key], row[key]))

    if row["kind"] == button.BLIND_DODGED:
        return (
            f"{name('player')} played {counted(row['times'], 'hand')} without paying the big blind, "
            "by sitting out whenever it came and posting nothing on coming back."
        )
    blind = ""
    if row["blind_stayed"]:
        blind = f"{name('player')} paid the big blind twice running"
    elif row["passed_over"]:
        blind = f"{listed([names.get(each, each) for each in row['passed_over']])} skipped the big blind"
    if row["kind"] == button.STAYED:
        move = f"stayed with {name('button')}"
    elif row["kind"] == button.JUMPED:
        move = f"jumped from {name('last_button')} to {name('button')}"
    elif row["kind"] == button.BACKWARDS:
        move = f"went back from {name('last_button')} to {name('button')}"
    else:
        return f"{blind}, though dealt into both hands."
    return f"The button {move}, so {blind}." if blind else f"The button {move}."
