"""The report around the tests of fair play: what it flags, says, leaves out and hides."""

import json
import pickle
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from fair_table import hand_texts
from home_game import evening, hand, store
from made_up_tests import family
from typer.testing import CliRunner

import cardspeak
from cardspeak.cli import build_app
from dashboard.pages.fair_play.printable import printable_html
from ingest.files.sources import find_sources, text_source
from service.fairness import naming, report, runs
from service.fairness.answer import answer, as_json
from service.fairness.measurement import DEAL, PAIR, RAKE
from service.fairness.operations import fairness
from service.imports.importing import import_sources, remove_import
from service.jobs.queue import JobQueue
from warehouse.db.database import DatabaseError
from warehouse.filters.definitions import Filters
from warehouse.user import merging, notes

ROOT = Path(__file__).parents[3]
EXAMPLES = ROOT / "tests/ingest/formats/examples"
ALL = Filters()


@pytest.fixture
def use(monkeypatch):
    return lambda *families: monkeypatch.setattr(report, "FAMILIES", families)


def test_a_kinds_level_is_shared_by_its_tests_that_ran(database, use):
    store(database, *evening(), *evening(venue="Club"))
    use(family(0.004), family(None), family(0.0005, RAKE), family(float("nan"), PAIR))
    found = pickle.loads(pickle.dumps(fairness(database, ALL)))
    tests = json.loads(json.dumps(as_json(found), allow_nan=False))["tests"]
    ran = [(each["kind"], each["level"], each["flagged"]) for each in tests if each["p_value"] is not None]
    assert ran == [(RAKE, 0.0005, True)] * 2 + [(DEAL, 0.003, False)] * 2
    assert tests[2]["could_reveal"] == "It would show 12, at 0.003."
    assert "It needs more hands." in [each["message"] for each in tests]


@pytest.mark.parametrize(
    ("deal", "pair", "headline"),
    [
        (0.5, None, "Nothing found"),
        (None, 0.5, "Too few hands to say"),
        (0.5, 0, "Some play is worth a look"),
        (0, 0, "The deal does not look random and some play is worth a look"),
    ],
)
def test_the_answer_claims_no_more_than_was_tested(loaded, use, monkeypatch, deal, pair, headline):
    monkeypatch.setattr("service.fairness.answer.FEW_HANDS", 1)
    use(family(deal), family(pair, PAIR))
    found = fairness(loaded, ALL)
    said = as_json(found)
    assert answer(found).headline == headline
    assert ("it would show 12" in said["answer"]) == (headline == "Nothing found")
    assert ("never proof" in said["answer"]) == (pair == 0)
    assert said["left_out"]["invalid"] == 1
    assert b"1 invalid hand" in printable_html(found)


def test_a_handful_of_hands_is_too_few_though_a_test_ran(loaded, use):
    use(family(0.5))
    assert answer(fairness(loaded, ALL)).headline == "Too few hands to say"


def test_hands_chosen_by_their_play_are_tested_only_for_the_rake(loaded, use):
    use(family(0), family(0, RAKE), family(0, PAIR))
    for chosen in (Filters(min_pot_bb=1), Filters(seat_showdown=True)):
        results = fairness(loaded, chosen).results
        assert {each.kind for each in results if each.ran} == {RAKE}
        assert ["no fair sample" in each.message for each in results if not each.ran] == [True, True]
    assert not any(each.ran for each in fairness(loaded, Filters(tag="bad beat")).results)
    assert all(each.ran for each in fairness(loaded, Filters(min_stack_bb=1)).results)


def test_samples_are_said_to_be_simulated(database, use):
    use(family(0.5))
    assert answer(fairness(database, ALL)).headline == "There are no hands to test"
    store(database, *evening(), sample=True)
    assert "These are simulated sample hands" in as_json(fairness(database, ALL))["answer"]


def test_an_import_meanwhile_is_left_out_and_a_removal_starts_again(database, use):
    store(database, *evening())
    store(database, *evening(day=7))
    changes = [lambda: store(database, *evening(day=8))]
    use(family(0.5, meanwhile=lambda: changes and changes.pop()()), family(0.5, RAKE))
    assert [each.cases for each in fairness(database, ALL).results] == [4, 4]
    changes.append(lambda: remove_import(database, 1))
    assert [each.cases for each in fairness(database, ALL).results] == [4, 4]
    store(database, *evening(day=9))
    changes += [lambda each=each: remove_import(database, each) for each in (2, 3, 4)]
    with pytest.raises(DatabaseError, match="kept changing"):
        fairness(database, ALL)


def test_hidden_names_are_gone_from_every_formats_texts(database, use, monkeypatch):
    logs = [EXAMPLES, ROOT / "data/legal"]
    stars = next(hand_texts(seed=7))
    stars = stars.replace("*** HOLE CARDS ***\n", '*** HOLE CARDS ***\nOnlooker said, "I am Mr Secret"\n')
    import_sources(database, [*find_sources(logs), text_source("stars.txt", stars)], workers=1)
    monkeypatch.setattr(naming, "MOST_FLAGGED_TEXTS", 1000)
    use(family(0))
    shown, hidden = (fairness(database, ALL, hide, with_sources=True) for hide in (False, True))
    assert b"Mr Secret" in printable_html(shown)
    names = [name for (name,) in database.rows("SELECT DISTINCT name FROM players") if "Player" not in name]
    texts = {each.hand_id: each.text for each in hidden.sources}
    everything = " ".join([*texts.values(), json.dumps(as_json(hidden))])
    assert not [
        name for name in [*names, "Onlooker", "Secret"] if re.search(rf"\b{re.escape(name)}\b", everything)
    ]
    for each in (listed for result in hidden.results for listed in result.hands):
        assert "Player " in texts[each.hand_id] or "Anonymous " in texts[each.hand_id]
        assert each.number.lstrip("0") in texts[each.hand_id]


def test_a_person_has_one_stand_in_throughout(database, use):
    store(database, *evening(), hand(3, {"Ada2": 100, "Bo": 100, "Cy": 100}))
    ids = dict(database.rows("SELECT name, player_id FROM players"))
    merging.merge(database, [ids["Ada"], ids["Ada2"]])
    use(family(0))
    found = fairness(database, Filters(player="Bo", room="Example home game"), True, with_sources=True)
    seated = [sorted(re.findall(r"Player [A-Z]", each.text)) for each in found.sources]
    assert seated == [["Player A", "Player B", "Player C"]] * 3
    assert found.results[0].message == "Player A had too many."
    assert not re.search(r"\b(Ada|Bo|Cy|Kitchen|Example home)\b", printable_html(found).decode())


def test_two_askers_share_one_run_until_the_data_changes(database, use):
    store(database, *evening())
    started, go_on = [], threading.Event()
    use(family(0.5, meanwhile=lambda: started.append(1) or go_on.wait(60)))
    served = runs.Runs(database, JobQueue(database))
    (first, nothing), (second, _) = served.ask(ALL), served.ask(ALL)
    assert (first, nothing) == (second, None)
    go_on.set()
    done = served.report(ALL)
    notes.write(database, 1, notes.Notes("Too thin?", []))
    assert served.report(ALL) is done
    store(database, *evening(day=7))
    assert (served.report(ALL, first.ticket).coverage.hands, len(started)) == (2, 1)
    assert (served.report(ALL).coverage.hands, len(started)) == (4, 2)
    served.close()


def test_a_run_that_nobody_waits_for_gives_way(database, use):
    store(database, *evening())
    go_on = threading.Event()
    use(family(0.5, meanwhile=lambda: go_on.wait(60)), family(0.5, RAKE))
    served = runs.Runs(database, JobQueue(database))
    left, _ = served.ask(Filters(game="holdem"))
    left.asked_at -= 60
    served.ask(ALL)[0].asked_at += 60
    go_on.set()
    assert served.report(ALL).coverage.hands == 2
    assert left.failed
    assert served.report(Filters(game="holdem"), left.ticket).coverage.hands == 2
    served.close()


def test_the_command_and_the_package_agree(database, use, tmp_path):
    store(database, *evening("<script>\x1b"))
    database.close()
    use(family(0), family(0.5, RAKE), family(None, PAIR))

    def run(*given):
        return CliRunner().invoke(build_app("fairness"), ["fairness", "--db", str(database.path), *given])

    printed = run("--json", "--html", str(tmp_path / "a.html"))
    with cardspeak.open_database(database.path) as opened:
        assert opened.fairness(html=tmp_path / "b.html") == json.loads(printed.stdout)
    file = (tmp_path / "a.html").read_text("utf-8")
    assert file == (tmp_path / "b.html").read_text("utf-8")
    assert all(part in file for part in ("By counting.", "<svg", "starting_stacks", "&lt;script&gt;"))
    assert not re.search(r"<script|<link|<img|https?:|url\(", file)
    told = run()
    assert (told.exit_code, told.stdout.splitlines()[0]) == (0, "The deal does not look random.")
    for target in (database.path, tmp_path, tmp_path / "none" / "a.html"):
        assert run("--html", str(target)).exit_code == 2


def test_scipy_is_loaded_only_for_a_report():
    program = """
import sys
import cardspeak.cli, cardspeak.database, dashboard.app, service.operations
cardspeak.cli.build_app()
assert "scipy" not in sys.modules and "service.fairness.report" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_luck_follows_the_answer_and_hides_its_name(database, use):
    shove = ["d dh p1 AsAh", "d dh p2 7c2d", "d dh p3 ????", "p3 f", "p1 cbr 100", "p2 cc"]
    shove += ["p1 sm AsAh", "p2 sm 7c2d", "d db 7h7d3s", "d db 9c", "d db Kd"]
    store(database, hand(1, {"Ada": 100, "Bo": 100, "Cy": 100}, actions=shove))
    use(family(None))
    found = fairness(database, Filters(player="Ada"), hide_names=True)
    luck = json.loads(json.dumps(as_json(found)))["luck"]
    assert (luck["all_ins"], luck["percentile"] < 15) == (1, True)
    assert re.search(r"In 1 all-in, Player [AB] got", printable_html(found).decode())
