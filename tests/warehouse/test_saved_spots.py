"""Spots as text, as filters, and as statistics of one's own. The hands are described in filtered.phhs."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from plotly.io.json import to_json_plotly
from typer.testing import CliRunner

import cardspeak
from cardspeak.cli import build_app
from dashboard import address
from dashboard.app import close_app, create_app
from dashboard.filter_bar import words
from dashboard.pages.hands import list_links, replayer
from dashboard.pages.player import all_players
from dashboard.routing import page_body
from ingest.files.sources import find_sources
from service.export.hands import ExportReport
from service.export.stored import stored_blocks
from service.imports import decisions
from service.imports.importing import import_sources
from service.spots import prepare_spots
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters
from warehouse.queries import hands
from warehouse.queries.exporting import Scope
from warehouse.queries.grid import Window
from warehouse.spots.definition import CONDITIONS, BadSpot, Spot
from warehouse.spots.own_statistics import column_of
from warehouse.stats.stats_json import stats_json
from warehouse.user import saved_spots
from warehouse.user.saved_spots import NameTaken, delete_spot, find_spot, rename_spot, save_spot

LOG = Path(__file__).with_name("filtered.phhs")
ODD = """Folds, "first" {round}: <b>'s"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with Database(tmp_path_factory.mktemp("spots") / "hands.duckdb") as database:
        import_sources(database, find_sources([LOG]), workers=1)
        decisions.decide_waiting(database, workers=1)
        save_spot(database, ODD, "street:0,action:fold")
        save_spot(database, "Flops", "street:1")
    return database.path


@pytest.fixture
def template(original):
    return original


def listed(database, **filters):
    rows, _ = hands.hands(database, Filters(**filters), Window())
    return "".join(sorted(rows["hand_number"]))


def shown(component):
    return json.dumps(json.loads(to_json_plotly(component)), ensure_ascii=False)


def test_a_spot_is_tidied_as_it_is_read():
    spot = Spot.parse(" Action: raise|CALL, street:river, faced_size:.750.., hand:qq+|ka, made:two pair,")
    assert spot.text() == "street:3,hand:QQ+|AK,made:two-pair,faced_size:0.75..,action:call|raise"
    assert Spot.parse(spot.text()) == spot
    assert spot.chances().narrowed(street=None, made_hand=None).words() == (
        "dealt QQ+ or AK, against a bet of at least 75% of the pot"
    )


def test_a_spot_is_readable_in_an_address():
    filters = Filters(spot="line:r/b*,hand:QQ+|AK", did="vpip,pfr")
    link = address.link("/hands", filters)
    assert link.startswith("/hands?spot=line:r/b*,hand:QQ%2B|AK&")
    assert address.filters(address.parse_query(link.partition("?")[2])) == filters


def test_every_choice_can_be_read_said_and_tested(database):
    tests = []
    for name, each in CONDITIONS.items():
        for text in each.choices:
            spot = Spot(**{name: text})
            assert spot.text() == f"{each.key}:{text}"
            assert spot.words()
            tests.append(spot.where())
    where = " OR ".join(f"({sql})" for sql, _ in tests)
    assert database.rows(f"FROM decisions d WHERE {where}", [each for _, given in tests for each in given])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("stret:1", "Did you mean street?"),
        ("street:1,street:2", "only once"),
        ("street:1,flop", "a key and a value"),
        ("stack:50..20", "lower end first"),
        ("stack:..", "a number such as"),
        ("line:r/(x", "x, c, b and r"),
        ("action:limp", "one of fold, check"),
        ("hand:AKx", "starting hands"),
        ("line:" + "x" * 600, "up to 600"),
    ],
)
def test_a_bad_spot_names_its_cause(text, cause):
    with pytest.raises(BadSpot, match=re.escape(cause)):
        Spot.parse(text)


def test_the_conditions_hold_for_one_decision_of_one_seat(database):
    assert listed(database, spot="line:r/,raises:2,aggressor:yes,in_position:no,action:bet") == "2"
    assert listed(database, spot="line:r*/,faced_size:0.48") == "2"  # 20 into 42
    assert listed(database, spot="line:r*/,faced_size:0.5..") == ""
    assert listed(database, spot="street:1,action:raise") == ""  # Ann raised, but earlier
    assert listed(database, spot="street:1,action:fold", player="Ann") == ""
    assert listed(database, spot="hand:AK,street:0") == "12"
    assert listed(database, spot="flops", did=f"vpip,{ODD}") == ""
    assert listed(database, did=ODD, player="Ann") == "13"
    assert listed(database, could=ODD, player="Ann") == "1234"
    assert listed(database, could="Flops", player="Cy") == "123"


@pytest.mark.parametrize("name", ["", "VPIP", "three_bet", "room", "x_made", "street:1", "a\x1bb", "n" * 61])
def test_names_that_are_refused(database, name):
    with pytest.raises(BadSpot):
        save_spot(database, name, "street:1")


def test_replacing_renaming_and_deleting(database, monkeypatch):
    with pytest.raises(NameTaken):
        save_spot(database, " flops ", "street:2")
    with pytest.raises(NameTaken):
        rename_spot(database, ODD, "FLOPS")
    assert listed(database, spot="Flops") == "234"
    monkeypatch.setattr(saved_spots, "MOST_SAVED", 2)
    with pytest.raises(BadSpot, match="Up to 2"):
        save_spot(database, "Third", "street:2")
    save_spot(database, "flops", "street:2", replace=True)
    assert listed(database, spot="Flops") == "34"
    rename_spot(database, "Flops", "Turns")
    assert listed(database, did="Turns") == "34"
    delete_spot(database, "turns")
    for path, query in [("/hands", {"spot": "Turns"}), ("/player", {"did": "Turns"}), ("/players", {})]:
        assert "saved spot is called “Turns”" in shown(page_body(database, path, query, {"show": "Turns"}))


def test_a_saved_spot_is_a_key_in_stats(database):
    holdem = stats_json(database, Filters(player="Ann", game="holdem"))[0]["stats"]
    assert [(holdem[name]["made"], holdem[name]["chances"]) for name in (ODD, "Flops")] == [(2, 3), (1, 3)]
    database.close()
    with cardspeak.open_database(database.path) as opened:
        row = opened.stats(player="Cy", currency="USD").row(0, named=True)
    assert [row[ODD + ending] for ending in ("", "_made", "_chances")] == [0, 0, 3]
    assert row["Flops"] == 50


def test_a_saved_spot_is_in_the_export_of_players_unless_names_are_replaced(database):
    def exported(anonymize, **filters):
        blocks = stored_blocks(
            database, Scope(Filters(**filters)), "csv", "players", anonymize, ExportReport()
        )
        return list(csv.DictReader(io.StringIO(b"".join(blocks).decode())))

    rename_spot(database, "Flops", "=Flops")
    cy = exported(False, player="Cy", currency="USD")[0]
    assert [float(cy[name]) for name in (ODD, f"{ODD}_made", f"{ODD}_chances", "'=Flops")] == [0, 0, 3, 50]
    ann = exported(False, player="Ann", game="holdem")
    assert [sum(int(row[ODD + ending]) for row in ann) for ending in ("_made", "_chances")] == [2, 3]
    assert exported(False, game="razz", player="Nobody") == []
    assert ODD not in exported(True)[0]


def test_a_saved_spot_is_a_column_that_sorts_and_opens_its_hands(database):
    column = column_of(find_spot(database, ODD))
    request = {"startRow": 0, "sortModel": [{"colId": column, "sort": "desc"}]}
    rows = all_players.rows(database, {"currency": "USD", "show": f"vpip,{ODD}"}, request)["rowData"]
    cells = {row["player"]: row["shown"][column] for row in rows}
    assert [(name, cell["text"]) for name, cell in cells.items()] == [
        ("Bo", "100.0%"),
        ("Ann", "50.0%"),
        ("Cy", "0.0%"),
    ]
    query = address.parse_query(cells["Ann"]["href"].partition("?")[2])
    assert hands.hand_count(database, address.filters(query)) == 1
    assert words.sentence(database, Filters(player="Ann", did="vpip,pfr,Flops")) == (
        "in which Ann counted towards “VPIP”, “PFR” and “Flops”"
    )
    assert "Folding, out of the decisions preflop." in shown(page_body(database, "/hands", query))
    page = page_body(database, "/player", {"player": "Ann", "tab": "statistics"})
    assert "Hands with a decision on the flop, out of the hands dealt." in shown(page)


def test_hands_has_the_position_and_line_of_its_seat(database):
    rows, _ = hands.hands(database, Filters(spot="street:1,action:fold|check"), Window())
    assert sorted(rows.select("hand_number", "player", "position", "line").rows()) == [
        ("2", "Cy", "BTN", "rc/f"),
        ("3", "Bo", "SB", "c/x/x/x"),
        ("4", "Ann", "HJ", "xc/x/x/x/xc"),
    ]


def test_the_replayer_opens_at_the_decision_and_next_does_too(database):
    query = {"spot": "street:1,facing:1", "list": "hands"}
    page = replayer.layout(database, 2, query)
    opened = page["replay"].data
    steps = [frame["step"] for frame in opened["replay"]["frames"]]
    faced, then = opened["replay"]["frames"][steps.index(opened["step"]) :][:2]
    assert faced["caption"].startswith("Ann bets")
    assert then["caption"].startswith("Cy folds")
    assert then["caption"] in shown(page.children[1])
    assert replayer.layout(database, 2, query | {"step": "3"})["replay"].data["step"] == 3
    assert replayer.layout(database, 1, query)["replay"].data["step"] is None
    links = list_links.navigation(database, 2, {"spot": "Flops", "list": "hands", "step": "3"})
    assert links[-1].href == "/hands/4?spot=Flops&list=hands"


def test_decisions_that_wait_are_worked_out_or_owned_up_to(database, log_text, monkeypatch, tmp_path):
    (tmp_path / "more.phhs").write_text(log_text)
    import_sources(database, find_sources([tmp_path / "more.phhs"]), workers=1)
    with monkeypatch.context() as patch:
        patch.setattr(decisions, "FEW_HANDS", 0)
        assert "Left out of spots" in shown(page_body(database, "/hands", {"spot": "street:0"}))
        assert prepare_spots(database, Filters()) == ""
        assert any(row["decisions_pending"] for row in stats_json(database, Filters()))
    assert prepare_spots(database, Filters(), with_saved=True) == ""
    assert not any(row["decisions_pending"] for row in stats_json(database, Filters()))


def test_the_command(database):
    database.close()

    def run(*arguments):
        result = CliRunner().invoke(build_app(), [*arguments, "--db", str(database.path)])
        return result.exit_code, result.output

    assert run("spots", "save", "Bets", "action:bet") == (0, "Saved “Bets”: betting.\n")
    assert "--replace" in run("spots", "save", "Bets", "street:1")[1]
    assert json.loads(run("spots", "list", "--json")[1])[0]["spot"] == "action:bet"
    assert "Bets" in run("stats", "--player", "Ann", "--spot", "Bets")[1]
    assert run("spots", "delete", "Bets")[0] == 0
    status, said = run("stats", "--spot", "Bets")
    assert status == 2
    assert "No saved spot is called “Bets”" in said


def test_the_api_takes_a_name(database):
    app = create_app(database)
    client = app.server.test_client()
    try:
        assert len(client.get("/api/v1/hands?spot=Flops").json["hands"]) == 3
        for path in ("findings?", "stats?", "export?format=csv&table=players&", "export?format=phh&"):
            assert client.get(f"/api/v1/{path}did=Flops").status_code == 200
            refused = client.get(f"/api/v1/{path}spot=Gone")
            assert refused.status_code == 400
            assert "No saved spot is called “Gone”" in refused.json["error"]
    finally:
        close_app(app)
