"""The fixture was made by the release with schema 1, from the hands in data/."""

import gzip
import os
from dataclasses import replace
from pathlib import Path

import duckdb
import pytest

from ingest.files.sources import text_source
from service.imports.importing import import_sources, remove_import, stored_hand
from warehouse.db import migrations
from warehouse.db.database import Database
from warehouse.db.read_only import Reader, stats
from warehouse.derived import scans, upkeep
from warehouse.filters.definitions import Filters
from warehouse.queries import players
from warehouse.stats import by_variant
from warehouse.user import notes, presets

ROOT = Path(__file__).parents[2]
SHAPE = """SELECT table_schema, table_name, column_name, data_type, is_nullable, ordinal_position
    FROM information_schema.columns WHERE table_catalog <> 'temp' ORDER BY ALL"""


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.duckdb"
    path.write_bytes(gzip.decompress((ROOT / "tests" / "fixtures" / "schema-1.duckdb.gz").read_bytes()))
    return path


def test_every_row_survives(old):
    with duckdb.connect(old, read_only=True) as connection:
        assert migrations.stored_version(connection) == 1
        names = [name for (name,) in connection.sql("SELECT table_name FROM duckdb_tables()").fetchall()]
        before = {name: connection.sql(f"FROM {name} ORDER BY ALL").fetchall() for name in names}
        columns = {name: '", "'.join(connection.table(name).columns) for name in names}
    with Database(old) as database:
        after = {name: database.rows(f'SELECT "{columns[name]}" FROM {name} ORDER BY ALL') for name in names}
        assert after == before | {"schema_version": [(migrations.current_version(),)]}
        assert notes.read(database, 1) == notes.Notes("Check this river again.", ["review"])
        assert [preset.name for preset in presets.presets(database)] == ["Friday cross"]
        assert "One person" in [row["player"] for row in players.most_seen(database, Filters(), (), 100)]
        assert all(stored_hand(database, hand_id) for hand_id, *_ in before["hands"])


def test_it_equals_a_fresh_database_and_goes_on_working(old, tmp_path):
    with Database(old) as upgraded, Database(tmp_path / "new.duckdb") as fresh:
        texts = upgraded.rows("SELECT source, context || text FROM copies JOIN hands USING (hand_id)")
        import_sources(fresh, [text_source(*each) for each in texts], workers=1)
        assert upgraded.rows(SHAPE) == fresh.rows(SHAPE)
        found = by_variant.variants(upgraded, Filters())
        assert sum(variant.hands + variant.left_out for variant in found) == len(texts) == 12
        assert found == by_variant.variants(fresh, Filters())
        remove_import(upgraded, 2)
        assert by_variant.hands_left_out(upgraded, Filters()) == 0


def test_a_reader_upgrades_it_first(old):
    with Reader(old) as reader:
        assert stats(reader, Filters(player="One person")).height


def test_summaries_are_rebuilt_when_their_definition_changes(old, monkeypatch):
    Database(old).close()
    wider = replace(scans.FINDINGS, parts={**scans.FINDINGS.parts, "hand": "s.hand_id"})
    monkeypatch.setitem(scans.SUMMARIES, "findings", wider)
    monkeypatch.setattr(upkeep, "WORTH_SUMMING", 1)
    with Database(old) as database:
        with database.transaction():
            migrations.migrate(database.cursor(), migrations.current_version())
        stored = database.rows("SELECT hand_id, count(*) FROM findings GROUP BY 1")
        kept = database.rows("SELECT hand, sum(findings) FROM narrow.sums_findings GROUP BY 1")
        assert sorted(kept) == sorted(stored)


def test_views_are_made_again_without_what_older_duckdbs_lack(database):
    """scripts/older_duckdb.py opens them there."""
    database.execute("CREATE OR REPLACE VIEW player_stats AS SELECT if(true, 1, 0)")
    database.execute("COMMENT ON TABLE schema_version IS NULL")
    using_if = """SELECT view_name FROM duckdb_views() WHERE NOT internal AND contains(sql, '"if"(')"""
    assert database.rows(using_if) == [("player_stats",)]
    database.close()
    with Reader(database.path) as reader:
        assert reader.rows(using_if) == []


def test_on_a_read_only_disk_a_copy_is_upgraded(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _: not Path(path).is_relative_to(old.parent))
    before = old.read_bytes()
    with Reader(old) as reader:
        assert stats(reader, Filters(player="One person")).height
    assert not reader.path.exists()
    assert (list(old.parent.iterdir()), old.read_bytes()) == ([old], before)
