import json

import pytest
from sittings import pokernow_log, stars_log, store
from typer.testing import CliRunner

from cardspeak.cli import build_app
from dashboard.routing import page_body
from service.imports.importing import remove_import
from service.imports.rechecking import recheck
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters
from warehouse.queries import people, player, player_history, players
from warehouse.queries.hands import hand_count
from warehouse.user import merging, seating

HOSTILE = "'; DROP TABLE people; <b>"


def second_night(names, said=None):
    """Everyone has a new id."""
    return pokernow_log(3, names=names, said=said, game="b").replace("@ id-", "@ new-")


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    with Database(tmp_path_factory.mktemp("people") / "hands.duckdb") as opened:
        store(opened, pokernow_log(6, names={"Bo": "Roberto", "Cy": "Roberta"}), "first.csv")
        store(opened, second_night({"Ada": "ADA", "Bo": "Róbertto 2", "Cy": "Zed"}), "second.csv")
    return opened.path


def ids(database, *names):
    return [people.players_called(database, name)[0][0] for name in names]


def hands(database, **filters):
    return player.totals(database, Filters(**filters), [])["hands"]


def suggested(database):
    return {(match.one.name, match.other.name): match.reason for match in people.matches(database)[0]}


def test_merged_players_count_as_one(database):
    cy, zed = ids(database, "Roberta", "Zed")
    assert merging.merge(database, [zed, cy]) == "Roberta"
    merging.rename(database, zed, HOSTILE)
    asked = [{"player": HOSTILE}, {"player": "Zed"}, {"player_id": cy}, {"player_id": zed}]
    assert [hands(database, **each) for each in asked] == [9] * 4
    assert hands(database, opponent_id=zed) == 27
    rows = players.most_seen(database, Filters(), [], 10)
    assert (len(rows), rows[0]["player"], rows[0]["hands"]) == (5, HOSTILE, 9)
    assert database.value("SELECT count(DISTINCT identity) FROM player_identities") == 5


def test_unmerging_undoes_a_merge(database):
    before = people.people(database)
    merging.merge(database, ids(database, "Roberta", "Zed"))
    merging.unmerge(database, *ids(database, "Roberta"))
    assert people.people(database) == before
    assert database.rows("SELECT name FROM people") == [("me",)]


def test_a_merge_outlasts_a_removal(database):
    merging.merge(database, ids(database, "Roberta", "Zed"), "Cy")
    remove_import(database, 2)
    assert hands(database, player="Cy") == 6
    store(database, second_night({"Cy": "Zed"}), "again.csv")
    assert hands(database, player="Cy") == 9


def test_choosing_me(database):
    store(database, stars_log(4))
    [hero], [zed] = ids(database, "Ada@PokerStars"), ids(database, "Zed")
    assert hands(database, player="me") == 4
    merging.merge(database, [hero, zed], "Ada L.")
    assert (hands(database, player="me"), hands(database, player="Ada L.")) == (7, 7)
    merging.disown(database, zed)
    assert (hands(database, player="me"), hands(database, player="Ada L.")) == (0, 7)
    merging.choose_me(database, hero)
    assert hands(database, player="me") == 7


def log_of(hero, first, last, **names):
    """Hands `first` to `last` of one table, as `hero` logged them."""
    log = stars_log(last, without=range(first), names=dict.fromkeys(range(last + 1), names))
    return log.replace(f"Dealt to {names.get('Ada', 'Ada')}", f"Dealt to {hero}")


def test_heroes_who_sat_together_are_not_me_until_i_choose(database):
    def page(path, **query):
        return str(page_body(database, path, query))

    store(database, log_of("Ada", 1, 4) + "\n\n" + log_of("Di", 5, 6, Ada="Di", Bo="Eli"))
    assert hands(database, player="me") == 6
    friends = store(database, log_of("Bo", 7, 9))
    ada, bo, di = ids(database, "Ada@PokerStars", "Bo@PokerStars", "Di")
    assert hands(database, player="me") == 0
    assert "Who are you?" in page("/player")
    assert "Who are you?" in page("/hands", player="me")
    assert "Who are you?" not in page("/player", player_id=str(bo), tab="pots")

    merging.merge(database, [ada, di])
    assert hands(database, player="me") == 9
    assert "At PokerStars, you are Ada, Di. Not counted as you: Bo." in page("/player", tab="pots")
    rivals = player_history.opponents(database, Filters(player="me"), False, "hands", 0, 9)
    listed = [hand_count(database, Filters(player="me", opponent_id=each["player_id"])) for each in rivals]
    assert [each["hands"] for each in rivals] == listed == [9, 7, 2]

    with pytest.raises(ValueError, match="together"):
        merging.choose_me(database, bo)
    assert merging.choose_me(database, bo, instead=True) == ["Ada"]
    merging.unmerge(database, di)
    assert player.identity(database, Filters(player="me"))[0] == ["Bo"]
    merging.unmerge(database, bo)
    assert hands(database, player="me") == 0
    remove_import(database, friends)
    assert hands(database, player="me") == 6


def test_a_player_called_me_does_not_join_the_hero(database):
    store(database, log_of("Ada", 1, 3, Bo="me"))
    assert hands(database, player="me") == 0
    merging.choose_me(database, *ids(database, "Ada@PokerStars"))
    assert player.identity(database, Filters(player="me"))[0] == ["Ada"]


def test_a_merge_is_set_aside_while_a_later_import_seats_both(database):
    merging.merge(database, ids(database, "Roberta", "Zed"), "Cy")
    both = second_night({"Bo": "Zed", "Cy": "Roberta"}).replace("exampleb", "examplec")
    later = store(database, both.replace("new-cy", "id-cy").replace("new-bo", "new-cy"), "third.csv")
    assert (hands(database, player="Cy"), hands(database, player="Zed")) == (9, 6)
    assert [row[1:] for row in people.set_aside(database)] == [("Zed", "Cy")]
    assert "Sat with Cy" in str(page_body(database, "/people", {}))
    remove_import(database, later)
    assert (hands(database, player="Zed"), people.set_aside(database)) == (9, [])


def test_heroes_that_a_release_took_for_me_are_in_doubt_once_it_is_upgraded(database):
    store(database, log_of("Ada", 1, 2) + "\n\n" + log_of("Bo", 3, 4))
    database.execute(f"UPDATE player_people SET person_id = {seating.ME}")
    database.execute("COMMENT ON TABLE narrow.settings IS 'of an earlier release'")
    database.close()
    with Database(database.path) as upgraded:
        assert [each.name for each in people.unanswered(upgraded)] == ["Ada", "Bo"]
    asked = CliRunner().invoke(build_app(), ["stats", "--player", "me", "--json", "--db", str(database.path)])
    assert (asked.stdout, "Say who you are" in asked.stderr) == ("[]\n", True)


@pytest.mark.parametrize("by_a_release", [False, True])
def test_the_hero_of_a_second_copy_puts_me_in_doubt(database, by_a_release):
    store(database, log_of("Bo", 1, 2).replace("[2c 7d]", "[3c 8d]"), "friend.txt")
    mine = store(database, log_of("Ada", 1, 2), "mine.txt")
    if by_a_release:
        database.execute("DELETE FROM other_heroes")
        assert recheck(database, workers=1).updated == 2
    assert [each.name for each in people.unanswered(database)] == ["Ada", "Bo"]
    assert hands(database, player="me") == 0
    remove_import(database, mine)
    assert (people.unanswered(database), hands(database, player="me")) == ([], 2)
    store(database, log_of("Ada", 1, 2), "mine.txt")
    merging.choose_me(database, *ids(database, "Ada@PokerStars"))
    assert player.identity(database, Filters(player="me"))[0] == ["Ada"]


def test_what_is_refused_changes_nothing(database):
    ada, bo, cy, zed = ids(database, "Ada", "Roberto", "Roberta", "Zed")
    merging.merge(database, [cy, zed], "Cy")
    before = people.people(database)
    for change, why in [
        (lambda: merging.merge(database, [bo, zed]), "together"),
        (lambda: merging.merge(database, [ada, ada]), "two players"),
        (lambda: merging.merge(database, [ada, 5]), "no player 5"),
        (lambda: merging.rename(database, ada, "Cy"), "Another person"),
        (lambda: merging.rename(database, ada, "me"), "Another person"),
        (lambda: merging.rename(database, ada, "  "), "characters"),
        (lambda: merging.unmerge(database, ada), "not merged"),
    ]:
        with pytest.raises(ValueError, match=why):
            change()
    assert people.people(database) == before


def test_suggestions(database):
    # Roberto and Roberta are as alike, but sat together.
    assert suggested(database) == {("Ada", "ADA"): "same-name", ("Roberto", "Róbertto 2"): "similar-name"}
    merging.dismiss(database, *ids(database, "ADA", "Ada"))
    assert list(suggested(database)) == [("Roberto", "Róbertto 2")]
    merging.restore_dismissed(database)
    merging.merge(database, ids(database, "Roberta", "ADA"))  # so this person has sat with both
    assert list(suggested(database)) == [("Roberto", "Róbertto 2")]


def test_a_logged_change_of_id_is_suggested(database):
    change = "The player Cy changed the ID from id-cy to new-cy because authenticated login."
    store(database, second_night({"Cy": "Zed"}, {2: change}).replace("exampleb", "examplec"), "third.csv")
    assert suggested(database)["Roberta", "Zed"] == "id-change"


def test_the_commands(database):
    store(database, stars_log(4))
    database.close()

    def run(*words):
        return CliRunner().invoke(build_app(), [*words, "--db", str(database.path)])

    assert "could be 2 players" in run("people", "merge", "Ada", "Zed").stderr
    assert run("people", "merge", "Nobody", "Zed").exit_code == 2
    assert len(json.loads(run("people", "suggest", "--json").stdout)) == 3
    assert run("people", "merge", "id-cy", "Zed", "--name", "Cyrus").stdout == "Merged as Cyrus.\n"
    assert json.loads(run("stats", "--player", "Cyrus", "--json").stdout)[0]["hands"] == 9
    assert run("people", "me", "Cyrus").exit_code == 0
    [person] = json.loads(run("people", "list", "zed", "--json").stdout)
    assert (person["name"], person["is_me"], len(person["players"])) == ("Cyrus", True, 2)
    assert run("people", "unmerge", f"id:{person['players'][1]['player_id']}").exit_code == 0
    assert json.loads(run("stats", "--player", "Cyrus", "--json").stdout)[0]["hands"] == 6


def test_many_merges_skip_those_that_conflict(database):
    ada, capitals, roberto, roberta, later, zed = (
        ids(database, name)[0] for name in ("Ada", "ADA", "Roberto", "Roberta", "Róbertto 2", "Zed")
    )
    merging.dismiss(database, roberta, zed)
    pairs = [(roberto, later), (roberta, later), (zed, roberta), (ada, capitals), (ada, capitals)]
    met, dismissed = merging.merge_pairs(database, pairs)
    assert "Roberta and Roberto sat in" in met
    assert "are not one person" in dismissed
    sizes = [len(people.person_of(database, each).players) for each in (ada, roberto, roberta, zed)]
    assert sizes == [2, 2, 1, 1]
