"""The stored audit and nights must equal those worked out from all the hands, whatever has happened."""

import re
from unittest.mock import patch

import pytest
from plotly.io.json import to_json_plotly

from dashboard.routing import page_body
from ingest.files.sources import text_source
from service import demo
from service.imports.importing import import_sources, remove_import
from warehouse.audit.warnings import KINDS, audit_and_coverage
from warehouse.db.database import Database
from warehouse.derived import refreshing, stored_nights, stored_warnings
from warehouse.derived.refreshing import catch_up, refresh
from warehouse.derived.stale import AUDIT, NIGHTS
from warehouse.nights.lookup import all_nights
from warehouse.user import merging


def add(database, name, text, **options):
    return import_sources(database, [text_source(name, text)], workers=1, **options).import_id


@pytest.fixture(scope="module")
def logs():
    """For an online table and two at home: a log that lacks every fifth hand, and a log of those."""
    parted = []
    for table in (demo.TABLES[0], demo.TABLES[2], demo.TABLES[3]):
        with patch.object(demo, "WEEKS", 2):
            name, text = demo.demo_log(table)
        hands = re.split(r"(?m)^(?=PokerStars Hand|\[\d+\]$)", text)[:130]
        parted.append((name, "".join(hand for at, hand in enumerate(hands) if at % 5), "".join(hands[5::5])))
    return parted


@pytest.fixture(scope="module")
def with_gaps(tmp_path_factory, logs):
    path = tmp_path_factory.mktemp("digests") / "hands.duckdb"
    with Database(path) as database:
        import_sources(database, [text_source(name, most) for name, most, _ in logs], workers=1)
    return path


@pytest.fixture
def template(with_gaps):
    return with_gaps


def checked(database):
    """The number of warnings, and the nights, once both have been found to agree."""
    assert catch_up(database, AUDIT) == catch_up(database, NIGHTS) == 0
    (expected, coverage), counts = audit_and_coverage(database), stored_warnings.counts(database)
    assert stored_warnings.covered(database) == coverage
    for kind in KINDS:
        stored = stored_warnings.of_kind(database, kind, 0, 1000, counts[kind])
        assert stored.rows() == expected.filter(kind=kind).rows()
        assert counts[kind] == len(stored)
    full = all_nights(database)
    assert stored_nights.summaries(database) == [night.summary() for night in full]
    for night in full[:2]:
        opened = stored_nights.night_of(database, night.hands[-1].hand_id)
        assert (opened.summary(), opened.payments) == (night.summary(), night.payments)
    return len(expected), stored_nights.summaries(database)


def test_they_follow_an_import_and_its_removal(database, logs):
    before = checked(database)
    assert all(before)
    added = [add(database, name, rest) for name, _, rest in logs[:2]]
    after = checked(database)
    assert after[0] < before[0]
    assert after[1] != before[1]
    for import_id in added:
        remove_import(database, import_id)
    assert checked(database) == before
    remove_import(database, 1)
    assert checked(database) == (0, [])


def test_they_follow_merged_names(database):
    before = checked(database)
    winner = before[1][0].people[0]
    player_id = int(winner.identity.removeprefix("player:"))
    online = database.value("SELECT min(player_id) FROM players WHERE room = 'PokerStars'")
    merging.merge(database, [player_id, online])
    assert checked(database)[1][0].people[0].identity.startswith("person:")
    merging.rename(database, player_id, "The winner")
    assert checked(database)[1][0].people[0].name == "The winner"


def test_a_large_backlog_is_named_and_left_for_the_background(database, monkeypatch):
    for digest in (AUDIT, NIGHTS):
        monkeypatch.setitem(refreshing.MOST_HANDS_ON_REQUEST, digest, 10)
        monkeypatch.setitem(refreshing.HANDS_PER_COMMIT, digest, 10)
    for path in ("/audit", "/nights", "/standings"):
        shown = to_json_plotly(page_body(database, path, {}))
        assert "Still working out" in shown
        assert "It all adds up" not in shown
    revision = database.revision
    refresh(database)
    assert database.revision == revision + 5  # three venues to audit, and two with nights
    assert checked(database)[0]


def test_hands_that_arrive_in_mid_work_are_not_missed(database, logs, monkeypatch):
    def interrupted(*asked):
        monkeypatch.undo()
        sittings = find(*asked)
        add(database, logs[1][0], logs[1][2])
        return sittings

    find = stored_nights.find_sittings
    monkeypatch.setattr(stored_nights, "find_sittings", interrupted)
    assert catch_up(database, NIGHTS) > 0
    assert checked(database)[1]
