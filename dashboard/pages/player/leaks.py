"""The Leaks tab: where the player loses against folding, and where they differ from the pool's winners."""

from typing import Any

from dash import dcc, html

from dashboard import address, viewer
from dashboard.pages.hands import review
from dashboard.pages.player import cells
from dashboard.pages.player.view import View
from dashboard.ui.figures import capital
from dashboard.ui.widgets import empty_state, link_button, muted, notice, panel
from replay.record.findings import VALID
from replay.rules.games import Game
from replay.wording import counted
from service.imports.decisions import catch_up
from service.leaks import Difference, Leak, Leaks, leaks
from warehouse.db.database import Database
from warehouse.filters.definitions import TOURNAMENT
from warehouse.spots.definition import Spot
from warehouse.spots.leaks import RECENT_HANDS, STARTS, WINNER_HANDS
from warehouse.stats.catalogue import THIN_BELOW
from warehouse.user import reviewed

_SMALL_SAMPLE = 20_000  # hands
_STARTS = {Spot.parse(f"hand:{text}").starting_hand: words for text, words in STARTS.items()}


def layout(database: Database, view: View) -> Any:
    if view.filters.picks_by_play:
        text = (
            "They choose hands by their cards or by how they went, so chance alone would make leaks of them."
        )
        return empty_state("filter", "Leaks cannot be told under these filters", text)
    waiting = catch_up(database, view.filters)
    found = leaks(database, view.filters)
    parts = []
    if waiting:
        text = f"The decisions of {counted(waiting, 'hand')} are still being worked out, and are left out."
        parts.append(notice([text, " ", html.A("Reload", href="")], "warning"))
    against_folding = (
        "Calls, bets and raises that went on to lose, all-in adjusted, by more than chance would explain. "
        "A fold costs nothing more."
    )
    against_winners = (
        f"What they do more often than {counted(found.winners, 'winning player')} in the same games. "
        "A difference need not be a mistake."
    )
    losses = [_row(database, view, found, each, _loss(each)) for each in found.losses]
    differences = [_row(database, view, found, each, _difference(each)) for each in found.differences]
    return [
        *parts,
        panel("Losing against folding", _listed(losses, _no_losses(view, found)), against_folding),
        panel(
            "Unlike the winners",
            _listed(differences, _no_differences(found)),
            against_winners if found.winners else None,
        ),
        None if losses or differences else _leads(view),
        html.P(_small_print(view, found), className="tab-note muted"),
    ]


def _leads(view: View) -> Any:
    links = {
        "Biggest pots lost": view.link(tab="pots"),
        "Results by position": view.link(tab="splits"),
        "Habits unlike the table's": view.link(tab="results"),
        "Any spot, beside the pool": address.link("/spots", view.filters),
    }
    buttons = html.Div([link_button(*each) for each in links.items()], className="leak-leads")
    return panel("Where to look meanwhile", buttons, "These show hands worth a review, but prove no leak.")


def _listed(rows: list[Any], otherwise: str) -> Any:
    return html.Ol(rows, className="leaks") if rows else html.P(otherwise, className="no-leaks")


def _no_losses(view: View, found: Leaks) -> str:
    if not found.tried:
        return f"Too few hands to tell: no spot has come up {THIN_BELOW} times yet."
    tried = f"Of {counted(found.tried, 'spot')} tried, none loses by more than chance would explain."
    if (hands := view.variant.verdicts[VALID]) < _SMALL_SAMPLE:
        return f"Too few hands to tell. {tried} In {counted(hands, 'hand')}, only a glaring leak would show."
    return f"{tried} Smaller leaks may show with more hands."


def _no_differences(found: Leaks) -> str:
    if not found.winners:
        return (
            f"Too few hands to tell who wins. That takes about {2 * WINNER_HANDS} hands of an opponent, "
            "under a name that stays the same."
        )
    if not found.compared:
        return f"Too few hands to tell: no spot has come up {THIN_BELOW} times on both sides yet."
    other = "other " if found.losses else ""
    return f"No {other}spot differs by more than chance would explain. Small gaps take many hands."


def _small_print(view: View, found: Leaks) -> list[Any]:
    notes = [
        "This is no solver, and it does not know the best play: a hand that loses as a call may do better as "
        "a raise than as a fold. One hand can count in several spots, so the costs do not add up."
    ]
    if found.tried and not found.used_cards:
        notes.append("Cards that are known only from showdowns are not used.")
    if view.variant.currency == TOURNAMENT:
        notes.append("Costs are in chips, with no regard to the prizes.")
    if found.filters != view.filters:
        since = viewer.time_text(found.filters.from_time)
        notes.append(f"Only the latest {RECENT_HANDS:,} hands or so are searched, from {since}.")
    return [" ".join(notes), " ", dcc.Link("Explore any spot", href=address.link("/spots", view.filters))]


def _title(spot: Spot, game: Game) -> str:
    """Such as "Calling on the river, facing one bet, with high card"."""
    said = spot.phrases(game)
    if spot.starting_hand:
        said["starting_hand"] = f"with {_STARTS[spot.starting_hand]}"
    if spot.street == 0 and str(spot.bet_level) == ("0" if game.bring_in else "1"):
        said["bet_level"] = "facing the bring-in" if game.bring_in else "with no raise yet"
    opening = f"{said.pop('action')} {said.pop('street')}"
    facing = said.pop("bet_level")
    return capital(", ".join([opening, *([] if spot.action == ("bet",) else [facing]), *said.values()]))


def _loss(leak: Leak) -> tuple[str, cells.Cell]:
    each = cells.amount(leak.cost / leak.times, None) if leak.cost >= leak.times else None
    sentence = (
        f"Done {leak.times:,} times, it lost {each or f'{leak.cost / leak.times:.2f} bb'} a time "
        "that folding would have kept."
    )
    return sentence, cells.signed(
        -leak.cost, f"{leak.cost:,.0f} bb", note=f"± {leak.margin:,.0f} against folding"
    )


def _difference(found: Difference) -> tuple[str, cells.Cell]:
    unsure = abs(found.cost) <= found.margin
    outcome = f"and the spot earns {'less' if found.cost > 0 else 'more'} than it does for them"
    sentence = (
        f"Done {found.times / found.chances:.0%} of the time ({found.times:,} of {found.chances:,}) "
        f"against the winners' {found.their_times / found.their_chances:.0%} "
        f"({found.their_times:,} of {found.their_chances:,}), "
        f"{'with too few hands to tell if it costs' if unsure else outcome}."
    )
    note = f"± {found.margin:,.0f} against winners"
    return sentence, cells.signed(-found.cost, f"{abs(found.cost):,.0f} bb", note=note, thin=unsure)


def _row(database: Database, view: View, found: Leaks, leak: Leak, said: tuple[str, cells.Cell]) -> Any:
    sentence, cost = said
    queue = reviewed.queue(database, found.filters, leak.spot)
    unseen = [each for each in queue if not each.seen]
    seen = len(queue) - len(unseen)
    label = "Review again" if not unseen else "Go on reviewing" if seen else "Review hands"
    ways = [
        link_button(label, review.link(found.filters, leak.spot, (unseen or queue)[0]), primary=bool(unseen)),
        link_button(
            "Open in Spots", address.link("/spots", found.filters, {"spot": leak.spot.chances().text()})
        ),
        muted(f"{seen} of {'the biggest ' if len(queue) < leak.times else ''}{len(queue)} seen"),
    ]
    about = [html.H3(_title(leak.spot, view.game)), html.P(sentence)]
    return html.Li([html.Div(about), cells.figure(cost), html.Div(ways, className="leak-ways")])
