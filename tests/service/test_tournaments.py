"""Tournament results, from summaries and hands that are written here as examples."""

import json
from decimal import Decimal

import pytest
from typer.testing import CliRunner

import cardspeak
from cardspeak.cli import build_app
from cardspeak.commands.tournaments import _show
from ingest.files.sources import text_source
from ingest.identity import player_id
from ingest.split.hand_text import file_problem
from service.imports import judging
from service.imports.importing import import_sources, remove_import
from service.imports.rechecking import recheck
from service.reports import whole_audit
from service.tournaments.entering import enter, take_back
from service.tournaments.reading import tournaments
from service.watch.folder import Folder
from warehouse.db import backups
from warehouse.filters.definitions import Filters
from warehouse.load.imports import list_imports
from warehouse.user import merging


def winamax(place, entrants=3, won="", mode="sng", player="Ada", buy_in="4.65€ + 0.35€"):
    return f"""Winamax Poker - Tournament summary : Example(77)
Player : {player}
Buy-In : {buy_in}
Registered players : {entrants}
Mode : {mode}
Prizepool : 15€
Tournament started 2026/03/07 19:00:00 UTC
You played 6min 40s
You finished in {place}th place
{won and f"You won {won}"}

"""


def stars(first="$9.00 (100%)", hero="2nd"):
    return f"""PokerStars Tournament #55, No Limit Hold'em
Buy-In: $4.50/$0.50 USD
2 players
Total Prize Pool: $9.00 USD
Tournament started 2026/03/07 14:00:00 ET

  1: Bo (Canada), {first}
  2: Ada (Norway),

You finished in {hero} place.
"""


def _hand(number, ada, bo, play):
    return f"""PokerStars Hand #{number}: Tournament #55, $4.50+$0.50 USD Hold'em No Limit - Level I (10/20) \
- 2026/03/07 14:0{number}:00 ET
Table '55 1' 2-max Seat #1 is the button
Seat 1: Ada ({ada} in chips)
Seat 2: Bo ({bo} in chips)
Ada: posts small blind 10
Bo: posts big blind 20
*** HOLE CARDS ***
Dealt to Ada [7c 2d]
{play}


"""


FOLD = _hand(
    1,
    500,
    500,
    """Ada: folds
Uncalled bet (10) returned to Bo
Bo collected 20 from pot
*** SUMMARY ***
Total pot 20 | Rake 0""",
)


def bust(number=2, bo=510):
    return _hand(
        number,
        490,
        bo,
        """Ada: raises 470 to 490 and is all-in
Bo: calls 470
*** FLOP *** [Kh 9s 4c]
*** TURN *** [Kh 9s 4c] [Jd]
*** RIVER *** [Kh 9s 4c Jd] [3h]
*** SHOW DOWN ***
Bo: shows [As Ad] (a pair of Aces)
Ada: shows [7c 2d] (high card King)
Bo collected 980 from pot
Ada finished the tournament in 2nd place
Bo wins the tournament and receives $9.00 - congratulations!
*** SUMMARY ***
Total pot 980 | Rake 0
Board [Kh 9s 4c Jd 3h]""",
    )


def add(database, text, name="log.txt"):
    return import_sources(database, [text_source(name, text)], workers=1)


def mine(database, **filters):
    return tournaments(database, Filters(**filters))


def figures(database, **filters):
    return [(r.entries, r.cost, r.place, r.prize, r.net, r.hands) for r in mine(database, **filters)]


def test_a_summary_is_no_hand_and_stays_until_its_last_import_goes(database):
    first, second = add(database, winamax(1, won="15€")), add(database, winamax(1, won="15€"))
    assert (first.summaries, first.totals.hands, list_imports(database)[1].summaries) == (1, 0, 1)
    assert figures(database) == [(1, 5, 1, 15, 10, 0)]
    remove_import(database, first.import_id)
    recheck(database, workers=1)
    assert figures(database) == figures(database, import_id=second.import_id) == [(1, 5, 1, 15, 10, 0)]
    assert backups.faults(database) == []
    remove_import(database, second.import_id)
    assert mine(database) == database.rows("FROM players") == database.rows("FROM tournament_finishes") == []


@pytest.mark.parametrize("order", [1, -1])
def test_a_summary_for_each_entry_adds_up(database, order):
    for text in [winamax(632, 702, mode="tt"), winamax(676, 803, mode="tt")][::order]:
        add(database, text)
    assert figures(database) == [(2, 10, 676, 0, -10, 0)]


@pytest.mark.parametrize("order", [1, -1])
def test_hands_and_a_summary_are_one_tournament(database, order):
    for text in [stars(), FOLD + bust()][::order]:
        add(database, text)
    (result,) = mine(database)
    assert figures(database) == [(1, 5, 2, 0, -5, 2)]
    assert (result.payouts, result.findings, result.origins["place"]) == ((9,), (), "summary")
    assert figures(database, player="Bo") == [(1, 5, 1, 9, 4, 2)]
    assert (
        mine(database, room="Winamax") == mine(database, currency="EUR") == mine(database, kind="cash") == []
    )


def test_hands_that_stop_give_no_finish(database):
    add(database, FOLD)
    assert figures(database) == [(1, 5, None, None, None, 1)]
    later = add(database, bust())
    assert figures(database) == [(1, 5, 2, 0, -5, 2)]
    remove_import(database, later.import_id)
    assert figures(database) == [(1, 5, None, None, None, 1)]


def test_a_friends_prize_is_not_mine(database):
    add(database, stars())
    add(database, stars(hero="1st"))
    assert mine(database) == []
    merging.choose_me(database, player_id("PokerStars", "", "Ada"))
    add(database, stars(hero="1st").replace("#55", "#56").replace("Ada", "Cy"))
    assert figures(database) == [(1, 5, 2, 0, -5, 0)]


def test_a_hero_who_is_disowned_has_no_tournaments(database):
    add(database, winamax(1, won="15€"))
    merging.disown(database, player_id("Winamax", "", "Ada"))
    assert mine(database) == []


@pytest.mark.parametrize(
    ("texts", "codes"),
    [
        ([stars("$8.00 (88%)")], ["prizes-misstated"]),
        ([stars().replace("4.50/", "9.50/"), FOLD], ["summary-contradicted"]),
        ([stars(), FOLD + bust(bo=610)], ["tournament-chips-changed"]),
        ([winamax(2), winamax(3)], ["summary-contradicted"]),
    ],
)
def test_the_referee_looks_across_records(database, texts, codes):
    for text in texts:
        add(database, text)
    assert [each.code for each in mine(database)[0].findings] == codes
    assert set(codes) <= {each["kind"] for each in whole_audit(database).warnings}


def test_an_entered_result_outlasts_imports_and_can_be_undone(database):
    first = add(database, winamax(2))
    assert enter(database, "winamax", "77", {"prize": "€7,50"}).net == Decimal("2.5")
    remove_import(database, first.import_id)
    add(database, winamax(2))
    assert enter(database, "Winamax", "77", {"entries": 2}).net == Decimal("-2.5")
    assert take_back(database, "Winamax", "77").net == -5
    with pytest.raises(LookupError):
        take_back(database, "Winamax", "77")


@pytest.mark.parametrize(
    "fields", [{"cost": "5"}, {"place": "0"}, {"prize": "-1"}, {"place": 9, "entrants": 8}, {"colour": "red"}]
)
def test_a_bad_entry_changes_nothing(database, fields):
    with pytest.raises(ValueError, match=r"\.$"):
        enter(database, "Club", "spring", fields)
    assert mine(database) == []


def test_an_amount_in_another_currency_is_refused(database):
    add(database, winamax(2))
    with pytest.raises(ValueError, match="in EUR"):
        enter(database, "Winamax", "77", {"prize": "$20"})
    assert enter(database, "Winamax", "77", {"prize": "1.020,50 €"}).prize == Decimal("1020.5")


def test_an_entered_prize_leaves_a_knockouts_bounties_unknown(database):
    add(database, FOLD.replace("$4.50+", "$2.50+$2+"))
    assert enter(database, "PokerStars", "55", {"prize": "5"}).bounties is None
    assert enter(database, "PokerStars", "55", {"bounties": "0"}).net == 0


def test_entered_money_keeps_its_currency_when_its_records_go(database, capsys):
    first = add(database, winamax(2))
    enter(database, "Winamax", "77", {"cost": "5", "prize": "7"})
    remove_import(database, first.import_id)
    result = enter(database, "Winamax", "77", {"place": "2", "prize": "€8"})
    assert (result.currency, result.prize_currency, result.net) == ("EUR", "EUR", 3)
    _show([result])
    assert "ROI" in capsys.readouterr().out


def test_an_entered_currency_never_relabels_a_recorded_amount(database):
    add(database, winamax(1, won="15€"))
    with pytest.raises(ValueError, match="are in EUR"):
        enter(database, "Winamax", "77", {"currency": "USD"})
    one = enter(database, "Winamax", "77", {"currency": "USD", "prize": "20"})
    assert (one.cost, one.currency, one.prize_currency, one.prize_pool, one.net) == (
        5,
        "EUR",
        "USD",
        None,
        None,
    )
    one = enter(database, "Winamax", "77", {"cost": "6"})
    assert (one.currency, one.buy_in, one.net) == ("USD", None, 14)
    one = enter(database, "Winamax", "77", {"prize": ""})
    assert (one.currency, one.prize, one.prize_currency, one.net) == ("USD", 15, "EUR", None)


def test_a_result_entered_for_a_sample_goes_with_it(database):
    samples = import_sources(database, [text_source("sample.txt", winamax(2))], sample=True, workers=1)
    enter(database, "Winamax", "77", {"cost": "5", "prize": "7"})
    remove_import(database, samples.import_id)
    assert mine(database) == []


def test_the_command_and_python_ask_who_i_am(tmp_path):
    (tmp_path / "a.txt").write_text(f"{stars()}\n\n{stars(hero='1st')}", encoding="utf-8")
    run, app, db = CliRunner().invoke, build_app(), str(tmp_path / "hands.duckdb")
    run(app, ["import", str(tmp_path / "a.txt"), "--db", db])
    listed = run(app, ["tournaments", "--db", db, "--json"])
    assert (listed.stdout, "people me" in listed.stderr, "Ada" in listed.stderr) == ("[]\n", True, True)
    assert run(app, ["tournaments", "--db", db, "--player", "Bo"]).stderr == ""
    with cardspeak.open_database(db) as opened, pytest.warns(UserWarning, match="people me"):
        assert opened.tournaments().is_empty()


def test_a_summary_stored_as_unreadable_goes_when_it_is_read(database, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(judging, "screened", lambda piece: file_problem("no-hands", "No hands.", piece.text))
        assert add(database, stars()).totals.unreadable == 1
    add(database, stars(), "renamed.txt")
    assert database.rows("FROM findings") == backups.faults(database) == []
    assert [(each.totals.hands, each.files[0].problem) for each in list_imports(database)] == [(0, "")] * 2


def test_a_watched_summary_may_grow_and_stays_away_once_removed(database, tmp_path):
    (logs := tmp_path / "logs").mkdir()
    now = [0]
    folder = Folder(database, logs, None, clock=lambda: now[0])
    first = winamax(632, 702, mode="tt")
    for text in (first[: first.index("You played")], first, first + winamax(9, 803, "12€", mode="tt")):
        (logs / "summary.txt").write_text(text, encoding="utf-8")
        for _ in range(2):
            now[0] += 5
            folder.catch_up()
    assert figures(database) == [(2, 10, 9, 12, 2, 0)]
    (report,) = list_imports(database)
    assert (report.summaries, report.totals.hands) == (1, 0)
    remove_import(database, report.import_id)
    Folder(database, logs, None).catch_up()
    assert mine(database) == []


def test_commands_and_python_agree(tmp_path):
    (tmp_path / "a.txt").write_text(stars(), encoding="utf-8")
    (tmp_path / "b.txt").write_text(FOLD + bust(), encoding="utf-8")
    logs, db = [str(tmp_path / name) for name in ("a.txt", "b.txt")], str(tmp_path / "hands.duckdb")
    run, app = CliRunner().invoke, build_app()
    checked = run(app, ["check", *logs])
    assert (checked.exit_code, "2 hands: 2 valid" in checked.stdout) == (0, True)
    counts = json.loads(run(app, ["import", *logs, "--db", db, "--json"]).stdout)
    assert (counts["hands"], counts["summaries"]) == (2, 1)
    with cardspeak.open_database(db) as opened:  # read-only, and before any hand's statement is stored
        assert opened.tournaments().select("net", "hands", "payouts").rows() == [(-5, 2, [9])]
    (row,) = json.loads(run(app, ["tournaments", "--db", db, "--json"]).stdout)
    assert [row[key] for key in ("cost", "prize", "bounties", "net", "ticket")] == ["5", "0", "0", "-5", None]
    assert "ROI -100.0%" in run(app, ["tournaments", "--db", db]).stdout
