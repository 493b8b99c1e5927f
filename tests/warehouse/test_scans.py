"""Whatever is done to the hands, the pages' figures are those of plain SQL over the public tables."""

from dataclasses import asdict, is_dataclass, replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import accumulate
from operator import itemgetter
from random import Random

import polars as pl
import pytest

from dashboard.app import close_app, create_app
from ingest.files.sources import text_source
from ingest.writers.phh import join_phh, phh_text
from ingest.writers.pokerstars import join_pokerstars, pokerstars_text
from replay.rules.games import HOLDEM, IRON_CROSS, POT_LIMIT
from replay.simulator.dealer import Stakes
from replay.simulator.session import play_session
from replay.simulator.styles import CASUAL, MANIAC, SOLID
from service.imports.all_ins import adjust_pending
from service.imports.decisions import decide_waiting
from service.imports.importing import import_sources, remove_import
from warehouse.db.database import Database
from warehouse.db.views import figure_columns
from warehouse.derived import choosing, upkeep
from warehouse.filters import choices
from warehouse.filters.definitions import FILTERS, Filters
from warehouse.queries import (
    breakdowns,
    findings,
    hands,
    people,
    player,
    player_history,
    players,
    unreadable_files,
)
from warehouse.queries.grid import Window
from warehouse.stats import all_ins, by_variant
from warehouse.stats.catalogue import STATISTICS
from warehouse.user import merging, notes, saved_spots

NAMES = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hana", "Ivo"]
ONLINE = Stakes(HOLDEM, scale=2, currency="USD", small_blind=25, big_blind=50, rake_percent=5, rake_cap=200)
KEYS = ["result", "result_margin_per_100", "rake", "vpip", "fold_to_steal", "wtsd", "afq"]
ME = Filters(player="me", game="holdem", currency="USD")


def sitting(stakes, names, count, seed):
    """Thirty hands on each of a few days, months apart in all. The first player is the hero."""
    styles = dict(zip(names, [SOLID, MANIAC, CASUAL] * 3, strict=False))
    for at, ruling in enumerate(play_session(stakes, styles, 2000, count, Random(seed))):
        hand = ruling.hand
        hand.number, hand.table, hand.hero = str(990_000_000_000_000 + 1000 * seed + at), "Simulated", 0
        hand.table_size, hand.time_zone = len(names), "America/New_York"
        hand.time = (datetime(2026, 1, 5, seed) + timedelta(days=at // 30 * 16, minutes=at)).isoformat()
        yield ruling


def online(names, count, seed):
    return [pokerstars_text(ruling) for ruling in sitting(ONLINE, names, count, seed)]


def store(database, text, **options):
    return import_sources(database, [text_source("simulated", text)], workers=1, **options).import_id


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("scans") / "hands.duckdb"
    cross = replace(ONLINE, game=IRON_CROSS, limit=POT_LIMIT, rake_percent=0)
    with Database(path) as database:
        store(database, join_pokerstars(online(NAMES, 150, 1)))
        store(database, join_pokerstars(online(["Ada", "Jo", "Kit"], 90, 2)))
        store(database, join_phh([phh_text(ruling) for ruling in sitting(cross, NAMES[1:6], 40, 3)]))
        store(database, "Not a hand at all")
        store(database, join_pokerstars(text.partition("*** FLOP")[0] for text in online(NAMES[:4], 12, 6)))
        for hand_id in range(1, 280, 4):
            notes.write(database, hand_id, notes.Notes("Too thin?", ["Thin"]))
    return path


@pytest.fixture(autouse=True)
def several_blocks(monkeypatch):
    monkeypatch.setattr(choosing, "BLOCK", 128)
    monkeypatch.setattr(choosing, "RUN_COST", 15)  # so that some choices are listed, and some bits


@pytest.fixture(scope="module", autouse=True)
def every_hand_summed():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(upkeep, "WORTH_SUMMING", 1)
        yield


@pytest.fixture
def template(original):
    return original


def plain(value, number=lambda each: pytest.approx(each, abs=1e-5)):
    """Floats that were added in another order differ in their last digits."""
    if isinstance(value, pl.DataFrame):
        return plain(value.to_dicts(), number)
    if is_dataclass(value):
        return plain(asdict(value), number)
    if isinstance(value, dict):
        return {key: plain(each, number) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each, number) for each in value]
    return number(value) if isinstance(value, float) else value


def some_filters(database, chance, first):
    """`first`, and up to two other filters."""
    ids = [player_id for (player_id,) in database.rows("SELECT player_id FROM players ORDER BY name, 1")]
    values = {
        "game": ["holdem", "iron-cross"],
        "limit": ["no-limit", "pot-limit"],
        "house_rules": [""],
        "since": [date(2026, 1, 21), date(2026, 2, 6)],
        "until": [date(2026, 1, 20), date(2026, 2, 21)],
        "player": ["me", "Ada", "Bo", "Ivo and Jo"],
        "player_id": ids,
        "verdict": ["valid", "incomplete"],
        "include_samples": [True, False],
        "import_id": [1, 2, 3],
        "file_index": [0],
        "room": ["PokerStars"],
        "kind": ["cash"],
        "tournament": ["77"],
        "currency": ["USD"],
        "big_blind": [Decimal("0.5")],
        "players_dealt": [3, 5, 9],
        "straddled": [False],
        "min_pot_bb": [3, 20],
        "max_pot_bb": [10, 50],
        "from_time": [datetime(2026, 1, 21, 6, 45)],
        "to_time": [datetime(2026, 2, 6, 7, 15)],
        "opponent_id": ids,
        "ended": [0, 1, "showdown"],
        "reached": [1, 2],
        "winning_class": ["two pair"],
        "winning_line": ["row", "column"],
        "center_changed_leader": [True, False],
        "winning_hole_cards": [1, 2],
        "wild_made_winner": [False],
        "note": ["thin"],
        "tag": ["thin"],
        "position": ["BTN", "BB", "EP"],
        "min_stack_bb": [20.0, 40.0],
        "max_stack_bb": [40.0, 60.0],
        "cards": ["A", "22+"],
        "start": ["small-pair", "two-high"],
        "hero": [True, False],
        "spot": ["street:1,facing:1", "line:*/x*,action:call|fold", "position:BTN,stack:50..", "Barrel"],
        "did": ["vpip", "af", "Barrel", "pfr,Saw a turn"],
        "could": ["three_bet", "afq", "Barrel", "Saw a turn"],
        "seat_showdown": [True, False],
        "folded_in": [0, 1],
    }
    assert values.keys() == FILTERS.keys()
    keys = [first, *chance.sample([*values, *["player"] * 12], chance.randrange(3))]
    zone = chance.choice([None, "America/Los_Angeles", "Asia/Tokyo"])
    return Filters(**{key: chance.choice(values[key]) for key in keys}, zone=zone)


class Public:
    """Queries of the public tables, with `{hands}` and `{seats}` for the rows that the filters choose."""

    def __init__(self, database, filters):
        self.database, self.filters = database, saved_spots.with_saved_spots(database, filters)

    def named(self, sql):
        hands, seats = self.filters.where(), self.filters.seat_where()
        values = [*hands[1] * sql.count("{hands}"), *seats[1] * sql.count("{seats}")]
        sql = sql.replace("{hands}", f"FROM hands h WHERE {hands[0]}")
        sql = sql.replace("{seats}", f"FROM seats s JOIN hands h USING (hand_id) WHERE {seats[0]}")
        return player.named_rows(self.database, sql, values)

    def rows(self, sql):
        return plain([list(row.values()) for row in self.named(sql)])


def valid(database, filters):
    return Public(database, replace(filters, verdict="valid"))


def check_lists(database, filters):
    public = Public(database, filters)
    listed = "{hands} AND hand_id NOT IN " + unreadable_files.IDS
    rows, total = hands.hands(database, filters, Window(size=999))
    assert [[each] for each in rows["hand_id"]] == public.rows(
        f"SELECT hand_id {listed} ORDER BY played_at DESC NULLS LAST, 1"
    )
    assert total == len(rows)
    assert [[hands.seat_count(database, filters)]] == public.rows("SELECT count(*) {seats}")
    by_result, _ = hands.hands(database, filters, Window(size=999, order=(("net_bb", False), ("pot", True))))
    own = "true" if filters.picks_seats else "is_hero"
    assert plain(by_result.select("hand_id", "net_bb").rows(), float) == public.rows(
        f"""SELECT hand_id, net_bb FROM (SELECT hand_id, pot, played_at {listed}) LEFT JOIN (
            SELECT hand_id, arg_min_null(net_bb, seat) AS net_bb {{seats}} AND {own} GROUP BY 1
        ) USING (hand_id) ORDER BY 2, pot DESC, played_at DESC, 1"""
    )
    assert plain(findings.kinds(database, filters).drop("severity").sort("code").rows()) == public.rows(
        """SELECT code, count(*), count(DISTINCT hand_id) FROM findings
        WHERE hand_id IN (SELECT hand_id {hands}) GROUP BY 1 ORDER BY 1"""
    )
    assert [[size] for size in choices.choices(database, filters).table_sizes] == public.rows(
        "SELECT DISTINCT players {hands} AND game IS NOT NULL AND players > 0 ORDER BY 1"
    )
    played = breakdowns.variants(database, filters).select("game", "hands", "showdowns", "cash_pot_bb")
    assert plain(played.sort("game", nulls_last=True).rows(), float) == public.rows(
        """SELECT game, count(*), count(*) FILTER (verdict = 'valid' AND showdown),
        avg(pot_bb) FILTER (verdict = 'valid') {hands} GROUP BY 1 ORDER BY 1"""
    )


def check_variant(database, filters):
    public = valid(database, filters)
    shares = breakdowns.endings(database, filters, HOLDEM)
    assert [[share.made] for share in shares if share.made] == public.rows(
        "SELECT count(*) {hands} AND (showdown OR last_street < 4) GROUP BY if(showdown, 9, last_street) "
        "ORDER BY if(showdown, 9, last_street)"
    )
    shares = breakdowns.by_column(database, filters, "winning_class")
    assert [[share.label, share.made] for share in shares] == public.rows(
        "SELECT winning_class, count(*) {hands} AND winning_class IS NOT NULL GROUP BY 1 ORDER BY 1"
    )
    bands = breakdowns.pot_sizes(database, filters).get("cash", [])
    assert [[sum(band.made for band in bands[3:])]] == public.rows("SELECT count(*) {hands} AND pot_bb >= 10")
    pots = breakdowns.mean_pots(database, filters).values()
    assert [[mean.value, mean.margin] for mean in pots] == public.rows(
        "SELECT avg(pot_bb), 1.96 * stddev_samp(pot_bb) / sqrt(count(*)) {hands} HAVING count(*) > 0"
    )
    growth = breakdowns.pot_growth(database, filters, HOLDEM).get("cash", [])
    assert [[mean.value, mean.hands] for mean in growth] == public.rows(
        """SELECT coalesce(sum(if(action = 'refund', -amount_bb, amount_bb)), 0) / count(DISTINCT hand_id),
            count(DISTINCT hand_id)
        FROM (SELECT hand_id, unnest(range(least(last_street, 3) + 1)) AS street {hands})
        LEFT JOIN actions USING (hand_id, street) GROUP BY street ORDER BY street"""
    )
    means = breakdowns.positions(database, filters)[0].get("USD", [])
    assert sorted([mean.label, mean.value, mean.hands] for mean in means) == public.rows(
        """SELECT position, 100 * avg(net_bb), count(DISTINCT hand_id) {seats} AND position IS NOT NULL
        AND currency = 'USD' GROUP BY 1 ORDER BY 1"""
    )
    rates = [each for each in breakdowns.table_rates(database, filters, HOLDEM) if each.rate.key in KEYS]
    counts = ", ".join(
        f"""{rate.made_sql} AS {rate.key}_a, {rate.chances_sql} AS {rate.key}_b,
        count(DISTINCT hand_id) FILTER ({rate.made_test}),
        count(DISTINCT hand_id) FILTER ({rate.chance_test})"""
        for rate in (each.rate for each in rates)
    )
    found = [n for each in rates for n in (each.made, each.chances, each.hands_made, each.hands_with_chances)]
    assert [found] == public.rows(f"SELECT {counts} {{seats}}")
    if filters.verdict in (None, "valid"):
        found = [
            [each.game, *each.rates["pfr"]] for each in by_variant.variants(database, filters) if each.hands
        ]
        pfr = STATISTICS["pfr"]
        assert sorted(found) == public.rows(
            f"SELECT game, {pfr.made_sql}, {pfr.chances_sql} {{seats}} GROUP BY 1 ORDER BY 1"
        )


def check_players(database, filters):
    public = valid(database, filters)
    rows, _ = players.players(database, filters, KEYS, Window())
    expected = public.named(
        f"""SELECT {figure_columns(KEYS)} {{seats}}
        GROUP BY currency, (SELECT identity FROM player_identities i WHERE i.player_id = s.player_id)"""
    )

    def in_order(rows):
        return sorted(
            ({key: row[key] for key in expected[0]} for row in rows), key=itemgetter("hands", "result")
        )

    assert in_order(rows) == plain(in_order(expected))


def check_player(database, filters):
    filters = filters if filters.names_player else replace(filters, player="me")
    public = valid(database, filters)
    (expected,) = public.named(f"SELECT {figure_columns(STATISTICS)} {{seats}}")
    found = player.totals(database, filters, STATISTICS)
    assert {key: found[key] for key in expected} == plain(expected)
    for by, column in (("position", "position"), ("cards", "starting_hand"), ("players_dealt", "players")):
        assert sorted(player.split(database, filters, by, KEYS), key=itemgetter("part")) == plain(
            public.named(
                f"""SELECT {column} AS part, {figure_columns(KEYS)} {{seats}}
                AND part NOTNULL GROUP BY 1 ORDER BY 1"""
            )
        )
    bands = player.by_stack(database, filters, KEYS)
    assert sum(band["hands"] for band in bands) == found["hands"]
    for band in bands:
        low, high = band.pop("part")
        assert [band] == plain(
            public.named(
                f"""SELECT {figure_columns(KEYS)} {{seats}} AND (hand_id, seat) IN (
                    SELECT hand_id, a.seat FROM seats a JOIN seats b USING (hand_id) WHERE a.seat <> b.seat
                    GROUP BY ALL HAVING max(least(a.stack_bb, b.stack_bb)) >= {low or 0}
                        AND max(least(a.stack_bb, b.stack_bb)) < {high or 1e9})"""
            )
        )
    own = "(SELECT hand_id, seat AS own, net AS mine {seats})"
    others = f"FROM seats s JOIN {own} USING (hand_id) WHERE seat <> own"
    assert [player.others(database, filters, ["vpip", "afq"])] == plain(
        public.named(f"SELECT {figure_columns(['vpip', 'afq'])} {others}")
    )
    rivals = player_history.opponents(database, filters, False, "won", 0, 99)
    assert sorted(
        [row["player"], row["hands"], row["together"], row["against"]] for row in rivals
    ) == public.rows(
        f"""SELECT any_value(name), count(*), sum(mine)::DOUBLE,
            sum(if(mine::DOUBLE * net < 0, mine::DOUBLE * abs(net) / (
                SELECT -sum(net) FROM seats WHERE net < 0 AND hand_id = rival.hand_id), 0))
        FROM (SELECT s.*, mine {others}) rival JOIN player_identities USING (player_id)
        GROUP BY identity ORDER BY 1, 2"""
    )
    pots = player_history.biggest_pots(database, filters, False, False, 5)
    assert [[pot["hand_id"], pot["result"]] for pot in pots] == public.rows(
        "SELECT hand_id, net {seats} AND net < 0 ORDER BY 2, 1 LIMIT 5"
    )
    sessions = player_history.sessions(database, filters, ["result"], 0, 999)
    assert [[row["began"], row["ended"], row["hands"], row["result"]] for row in sessions] == public.rows(
        """SELECT min(played_at), max(played_at), count(*), sum(net) FROM (
            SELECT *, count(*) FILTER (gap > INTERVAL 30 MINUTE) OVER (ORDER BY played_at) AS session FROM (
                SELECT played_at, net, played_at - lag(played_at) OVER (ORDER BY played_at) AS gap
                {seats} AND played_at NOTNULL)
        ) GROUP BY session ORDER BY 1 DESC"""
    )
    check_graph(database, filters)


def check_graph(database, filters, in_bb=False):
    steps = ", ".join(
        f"({STATISTICS[line + '_bb' * in_bb].amount})::DOUBLE AS {line}" for line in player_history.LINES
    )
    rows = valid(database, filters).named(
        f"SELECT hand_id, {steps} {{seats}} ORDER BY played_at NULLS FIRST, 1"
    )
    points = player_history.running_totals(database, filters, in_bb, stretches=3)
    assert len(points) <= 27
    assert [point["hand_id"] for point in points] == [rows[point["n"] - 1]["hand_id"] for point in points]
    assert max((point["n"] for point in points), default=0) == len(rows)
    for line in player_history.LINES if rows else ():
        whole = list(accumulate(row[line] for row in rows))
        drawn = [point[line] for point in points]
        assert drawn == plain([whole[point["n"] - 1] for point in points])
        assert [min(drawn), max(drawn)] == plain([min(whole), max(whole)])


CHECKS = (check_lists, check_variant, check_players, check_player)


def assert_true_to_the_rows(database, filters=ME):
    check_lists(database, Filters())
    check_variant(database, Filters())
    check_players(database, Filters())
    check_player(database, filters)


@pytest.fixture(scope="module")
def changed(original, tmp_path_factory):
    """After a removal and a merge, with some hands that the summaries do not cover yet."""
    path = tmp_path_factory.mktemp("changed") / "hands.duckdb"
    path.write_bytes(original.read_bytes())
    with Database(path) as database:
        remove_import(database, store(database, join_pokerstars(online(NAMES[:5], 20, 7))))
        ids = database.rows("SELECT player_id FROM players WHERE name IN ('Ivo', 'Jo')")
        merging.merge(database, [player_id for (player_id,) in ids], "Ivo and Jo")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(upkeep, "tidy", lambda *_: None)
            store(database, join_pokerstars(online(NAMES[:6], 20, 8)))
        decide_waiting(database, workers=1)
        saved_spots.save_spot(database, "Barrel", "street:1,facing:0,action:bet")
        saved_spots.save_spot(database, "Saw a turn", "street:2")
        yield database


@pytest.mark.parametrize("key", FILTERS)
def test_pages_under_random_filters(changed, key):
    chance = Random(key)
    for check in chance.sample(CHECKS, 2):
        check(changed, some_filters(changed, chance, key))


@pytest.mark.parametrize("name", ["me", "Ivo and Jo"])
def test_pages_of_a_hero_and_of_a_merged_player(changed, name):
    for check in CHECKS:
        check(changed, Filters(player=name))
    check_graph(changed, Filters(player=name), in_bb=True)


@pytest.mark.parametrize("name", [None, "me", "Ivo and Jo"])
def test_pages_in_a_spot(changed, name):
    filters = Filters(player=name, spot="street:1", could="Barrel")
    assert 0 < hands.hand_count(changed, filters) < hands.hand_count(changed, Filters(player=name))
    for check in CHECKS:
        check(changed, filters)


def test_pages_of_one_tournament_at_one_depth(database):
    chips = Stakes(HOLDEM, currency="tournament", small_blind=50, big_blind=100)
    for seed in (7, 8):
        played = list(sitting(chips, NAMES[:4], 25, seed))
        for ruling in played:
            ruling.hand.tournament = f"7{seed}"
        store(database, join_pokerstars(map(pokerstars_text, played)))
    whole = Filters(tournament="77", player="me")
    short = replace(whole, max_stack_bb=20.5)
    assert 0 < hands.hand_count(database, short) < hands.hand_count(database, whole) == 25
    for filters in (whole, short):
        check_players(database, filters)
        check_player(database, filters)


@pytest.mark.parametrize(("cost", "way"), [(999, "get_bit"), (0, "range")])
def test_chosen_hands_are_the_same_as_a_list_and_as_bits(database, monkeypatch, cost, way):
    monkeypatch.setattr(choosing, "RUN_COST", cost)
    hands, values = choosing.choose(database, Filters(did="vpip")).hands()
    assert way in hands
    found = database.rows(f"SELECT hand_id FROM {hands} ORDER BY 1", values)
    assert plain(found) == Public(database, Filters(did="vpip")).rows("SELECT hand_id {hands} ORDER BY 1")


def test_pages_with_no_filter(changed):
    assert_true_to_the_rows(changed)
    assert {each.name: each.hands for each in people.people(changed)[0]}["Ivo and Jo"] == 240


def test_a_few_hands_wait_to_be_summed_up_with_later_ones(database, monkeypatch):
    monkeypatch.setattr(upkeep, "WORTH_SUMMING", 5)
    behind = "SELECT count(*) FROM hands WHERE hand_id > (FROM narrow.summed)"
    for seed, waiting in ((9, 3), (10, 0)):
        store(database, join_pokerstars(online(NAMES[:3], 3, seed)))
        assert database.value(behind) == waiting


def test_removals(database):
    store(database, join_pokerstars(online(NAMES, 40, 1)))
    remove_import(database, 1)
    assert database.value("SELECT count(*) FROM hands WHERE game = 'holdem'") == 142
    assert_true_to_the_rows(database)
    for import_id in (2, 3, 4, 5, 6):
        remove_import(database, import_id)
    tables = database.rows("SELECT table_name FROM duckdb_tables() WHERE schema_name = 'narrow'")
    assert {name for (name,) in tables if database.rows(f"FROM narrow.{name}")} == {"summed", "sizes"}


def test_copies_that_are_judged_again_and_samples_that_become_ones_own(database):
    texts = online(NAMES[:4], 20, 4)
    store(
        database,
        join_pokerstars(text.partition("*** SUMMARY")[0].rsplit("\n", 4)[0] for text in texts),
        sample=True,
    )
    assert database.value("SELECT count(*) FROM hands WHERE is_sample AND verdict <> 'valid'") > 10
    whole = store(database, join_pokerstars(texts))
    assert not database.rows("FROM hands WHERE is_sample OR (verdict = 'incomplete' AND import_id > 5)")
    assert_true_to_the_rows(database)
    remove_import(database, whole)
    assert_true_to_the_rows(database)


def test_adjusting_all_ins(database):
    assert all_ins.pending(database)
    adjust_pending(database)
    totals = player.totals(database, ME, ["net", "all_in_net"])
    assert totals["pending"] == 0
    assert totals["net"] != totals["all_in_net"]
    assert_true_to_the_rows(database)


def test_recorded_hands_and_their_corrections(database):
    draft = {
        "id": "first",
        "night": "Friday",
        "time": "2026-03-06T20:15:00",
        "game": "holdem",
        "limit": "no-limit",
        "stakes": {"small_blind": "0.50", "big_blind": "1"},
        "players": [{"name": "Ada", "bought": "20"}, {"name": "Bo", "bought": "20"}],
        "button": 1,
    }
    app = create_app(database)
    client = app.server.test_client()
    try:
        for actions in (["p2 f"], ["p2 cbr 3", "p1 f"]):
            saved = client.post("/api/record/hands", json={"draft": draft | {"actions": actions}}).json
        with database.writer:
            assert_true_to_the_rows(database)
        assert client.delete(f"/api/record/hands/{saved['hand_id']}").status_code == 200
    finally:
        close_app(app)
    assert_true_to_the_rows(database)


def test_a_hero_who_is_also_in_a_friends_log(database):
    store(database, join_pokerstars(online(["Bo", "Ada", "Cy"], 30, 5)))
    ada = replace(ME, player="Ada")
    assert player.totals(database, ada, [])["hands"] == 280
    check_player(database, ada)


def test_a_failed_transaction_leaves_the_figures(database):
    with pytest.raises(ZeroDivisionError), database.transaction():  # noqa: PT012
        upkeep.subtract(database.cursor(), "hands")
        _ = 1 / 0
    assert_true_to_the_rows(database)


def test_pages_of_players_follow_on(database):
    def page(start, size):
        window = Window(start, size, (("bb_per_100", True),))
        return players.players(database, Filters(game="holdem"), ["bb_per_100", "four_bet"], window)

    everyone, total = page(0, 100)
    assert [row["bb_per_100"] for row in everyone] == sorted(
        (row["bb_per_100"] for row in everyone), reverse=True
    )
    assert [row for start in range(0, 16, 4) for row in page(start, 4)[0]] == plain(everyone)
    assert total == len(everyone) == 11


def test_a_long_graph_is_drawn_from_runs_of_hands(changed, monkeypatch):
    me = Filters(player="me", currency="USD")
    every = {point["n"]: point for point in player_history.running_totals(changed, me, in_bb=False)}
    monkeypatch.setattr(player_history, "MOST_RUNS", 40)
    runs = player_history.running_totals(changed, me, in_bb=False)
    assert 20 < len(runs) < len(every) / 3
    assert runs[-1]["n"] == max(every)
    assert [runs[-1][line] for line in player_history.LINES] == [
        every[max(every)][line] for line in player_history.LINES
    ]
