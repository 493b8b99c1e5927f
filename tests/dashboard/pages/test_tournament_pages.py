"""The Tournaments page and its figures. The hands and summaries are written as examples."""

import csv
import io
import json
import runpy
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pytest
from plotly.io.json import to_json_plotly

from dashboard import address
from dashboard.pages.hands import list_links
from dashboard.pages.tournaments import entering, graphs, spreadsheet, stack
from dashboard.pages.upload import reports
from dashboard.routing import page_body
from ingest.files.sources import text_source
from service.imports.all_ins import adjust_pending
from service.imports.importing import import_sources
from warehouse.tournaments import figures
from warehouse.tournaments.course import course
from warehouse.tournaments.entered import correct
from warehouse.tournaments.result import Result
from warehouse.tournaments.roi import roi

ROOT = Path(__file__).parents[3]
HANDS, SUMMARIES = (
    (ROOT / "tests" / "fixtures" / "tournaments" / f"example-{name}.txt").read_text("utf-8")
    for name in ("hands", "summaries")
)
ONE = "room=PokerStars&tournament=7001"


def page(database, search=""):
    body = page_body(database, "/tournaments", address.parse_query(search))
    return json.dumps(json.loads(to_json_plotly(body)), ensure_ascii=False)


def load(database, *texts):
    import_sources(database, [text_source(f"{at}.txt", text) for at, text in enumerate(texts)], workers=1)
    adjust_pending(database)


def result(number=1, cost=10, prize=0, **more):
    net = None if cost is None or prize is None else Decimal(prize - cost)
    return Result("Attic", str(number), "USD", cost=cost, prize=prize, bounties=0, net=net, **more)


def test_the_stack_follows_the_order_of_play_and_each_point_opens_its_hand(database):
    load(database, "\n\n\n".join(reversed(HANDS.strip().split("\n\n\n"))))
    hands = course(database, "PokerStars", "7001")
    line, won = stack.graph_of(hands, False, lambda hand: hand.hand_id)["data"]
    assert line["y"] == [500, 530, 1010, 1500]
    assert [link for (link,) in line["customdata"][1:]] == [hand.hand_id for hand in hands]
    assert won["x"] == [2, 3]
    assert stack.graph_of(hands, True, str)["data"][0]["y"] == [25, 26.5, 50.5, 50]
    assert hands[1].luck == pytest.approx(960 * Decimal("0.1736"), abs=1)  # what kings have against aces
    links = list_links.navigation(database, hands[1].hand_id, address.parse_query(f"{ONE}&list=tournament"))
    assert links[0].href == f"/tournaments?{ONE}"
    assert links[-1].href == f"/hands/{hands[2].hand_id}?{ONE}&list=tournament"


def test_the_list_keeps_currencies_apart_and_counts_what_it_leaves_out(database):
    load(database, HANDS, SUMMARIES)
    correct(database, "Club", "1", {"currency": "EUR", "cost": "100", "prize": "0"})
    correct(database, "Club", "2", {"currency": "USD", "cost": "100"})
    shown = page(database)
    assert "−10.0%" in shown
    assert "€" not in shown.replace('"label": "€100"', "")  # the choice of a buy-in
    assert "1 tournament with an unknown prize" in shown
    assert "all-in luck, valued in prize money, in 1 of the 2" in shown
    assert "−€100" in page(database, "currency=EUR")
    assert "tournament=7001" not in page(database, "net=unknown")
    assert "No tournaments match" in page(database, "buy_in=3")
    assert "no such tournament" in page(database, "room=Club&tournament=3")
    assert "cannot be read" in page(database, f"{ONE}&unit=feet")


def test_missing_hands_and_contradictions_are_told(database):
    first, _, last = HANDS.split("\n\n\n")
    load(database, f"{first}\n\n\n{last}", SUMMARIES.replace("$4.50/$0.50", "$4.50/$1.50"))
    shown = page(database, ONE)
    assert "My stack changes between hands, after hand 1" in shown
    assert "An entry costs 6 in the summary" in shown


def test_an_upload_of_hands_alone_leads_to_its_tournaments(database):
    load(database, HANDS)
    assert reports.finished(database, 1).children[-1].href == "/tournaments?import=1"
    assert "+80.0%" in page(database, "import=1")
    assert "The hand that ended it" in page(database, ONE)


def test_a_reader_gets_no_form(database, monkeypatch):
    load(database, SUMMARIES)
    assert "result-form" in page(database, ONE)
    for module in ("one_tournament", "tournaments", "all_tournaments"):
        monkeypatch.setattr(f"dashboard.pages.tournaments.{module}.may_write", lambda: False)
    for search in (ONE, "add=1", "room=Club&tournament=3"):
        assert "result-form" not in page(database, search)
    assert "Enter a result" not in page(database)


def test_only_changed_fields_are_saved():
    typed = {"room": "Club", "prize": "5", "place": "", "cost": "2", "started_at": "2025-03-01T20:15"}
    changed = entering.changes(typed, {"prize": "5", "place": "3"})
    assert changed.pop("started_at").isoformat() == "2025-03-01T20:15:00+00:00"
    assert changed == {"place": "", "cost": "2"}


def test_totals_leave_out_the_unknown_and_count_a_ticket_as_a_cash():
    found = figures.totals(
        [result(prize=35), result(), result(prize=None), result(prize=None, ticket="A seat")]
    )
    assert (found.tournaments, found.counted, found.cost, found.net) == (4, 2, 20, 15)
    assert (found.roi.value, found.cashes, found.could_cash) == (0.75, 2, 3)
    assert figures.totals([result(cost=0, prize=5)]).roi is None


def test_finishes():
    results = [
        result(place=place, entrants=field) for place, field in ((1, 9), (10, 100), (11, 100), (100, 100))
    ]
    assert {label: n for label, n in figures.by_place(results).items() if n} == {
        "1": 1,
        "10–99": 2,
        "100+": 1,
    }
    assert figures.by_tenth(results) == [1, 1, 0, 0, 0, 0, 0, 0, 0, 1]


@pytest.mark.parametrize("wins", [[0], [0] * 20, [2], [2] * 3])
def test_a_short_run_proves_nothing(wins):
    found = roi([1] * len(wins), wins, [9] * len(wins))
    assert found.low < -0.1 < found.high


def test_one_win_at_high_stakes_proves_nothing():
    assert roi([0.5] * 8 + [25], [0, 1.5] * 4 + [50], [3] * 9).low < -0.5


def test_amounts_in_unknown_currencies_are_not_added():
    nameless = replace(result(prize=35), currency=None)
    assert figures.totals([nameless, nameless]).counted == 0
    assert figures.why_unknown(nameless) == "an unknown currency"


def test_the_interval_holds_the_true_roi_of_skewed_results_and_narrows():
    proof = runpy.run_path(str(ROOT / "scripts" / "roi_intervals.py"))
    ours, usual = proof["coverage"](*proof["STRUCTURES"]["180 players"], 50, 300)
    assert ours >= 0.95 > 0.85 > usual
    found = roi([1] * 2000, [0, 1.9] * 1000, [2] * 2000)
    assert (found.low, found.high) == pytest.approx((-0.05 - 0.042, -0.05 + 0.042), abs=0.003)


def test_a_long_profit_graph_keeps_its_peak_and_its_end():
    results = [result(n, prize=9000 * (n == 1234), started_at=datetime(2025, 1, 1)) for n in range(3000)]
    line, adjusted = graphs.profit(results, {("Attic", "1234"): 500.0}, "USD")["data"]
    assert len(line["y"]) < 500
    assert line["y"][line["x"].index(1235)] == -3350
    assert (line["y"][-1], adjusted["y"][-1]) == (-21000, -21500)


def test_the_spreadsheet_has_exact_amounts_and_no_formulas():
    odd = replace(result(2, Decimal("0.125")), name="=1+1")
    results = [result(1, Decimal(10), None), odd, result(3, Decimal(5))]
    rows = list(csv.DictReader(io.StringIO(spreadsheet.csv_text(results))))
    assert [row["net"] and Decimal(row["net"]) for row in rows] == ["", Decimal("-0.125"), -5]
    assert [Decimal(row["cost"]) for row in rows] == [10, Decimal("0.125"), 5]
    assert rows[1]["name"] == "'=1+1"
