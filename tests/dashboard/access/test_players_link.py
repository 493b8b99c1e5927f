import re

import pytest
from flask import g
from home_game import evening, store
from sittings import pokernow_log
from sittings import store as store_log

from dashboard.app import close_app, create_app
from dashboard.http.access.passwords import READ_ONLY
from dashboard.pages.home_game import sharing
from dashboard.routing import PAGES
from service import groups
from service.nights import operations, settling
from warehouse.db.database import Database
from warehouse.derived import stored_nights
from warehouse.derived.refreshing import refresh
from warehouse.nights.lookup import all_nights
from warehouse.user import group_links

NAME = "<img src=x>"


def cash_up(database, group, winner, day="2026-03-06"):
    players = [{"id": "a", "name": winner, "buy_in": "20"}, {"id": "b", "name": "Bo", "buy_in": "20"}]
    night = {"id": group + day, "date": day, "zone": "UTC", "group": group, "currency": "USD"}
    count = {"do": "count", "entry": "count", "amounts": {"a": "33", "b": "7"}}
    return operations.create(database, night | {"players": players, "changes": [count]}).number


@pytest.fixture
def stranger(passwords):
    apps = []

    def visit(database):
        apps.append(create_app(database, loopback=False))
        return apps[-1].server.test_client()

    yield visit
    for app in apps:
        close_app(app)


def test_a_link_opens_one_groups_results_and_nothing_else_until_it_is_withdrawn(database, stranger):
    own, other = cash_up(database, "Fridays", NAME), cash_up(database, "Office", "Quentin")
    cash_up(database, "Fridays", "Earlier", "2025-05-02")
    link = group_links.make(database, "Fridays", "UTC")
    assert group_links.make(database, "Fridays", "UTC") == link
    address, client = f"/results/{link.key}", stranger(database)

    front, night = client.get(address), client.get(f"{address}?night={own}")
    assert "-$26" in front.text
    assert "Earlier" not in client.get(f"{address}?season=2026").text
    assert "Bo pays &lt;img src=x&gt;$13" in re.sub("<.*?>", "", night.text)
    for page in (front, night, client.get(f"{address}?group=Office&season=x")):
        assert (page.status_code, page.headers["Cache-Control"]) == (200, "no-store")
        assert "Set-Cookie" not in page.headers
        assert not re.search(f"Quentin|Office|{NAME}|<script", page.text)
        assert all(target.startswith(("?", "data:")) for target in re.findall('href="(.*?)"', page.text))
    for wrong in (f"{address}?night={other}", f"{address}?night=x", address[:-1], "/results/é"):
        assert client.get(wrong).status_code == 404, wrong
    closed = [*PAGES, "/api/record/nights", "/assets/shared/base.css", "/_dash-layout", f"{address}/x"]
    assert {client.get(path, headers={"Referer": address}).status_code for path in closed} == {401}
    assert {client.post(path).status_code for path in (address, "/_dash-update-component")} == {401}
    assert client.get("/api/presets", headers={"Authorization": f"Bearer {link.key}"}).status_code == 401

    database.close()
    with Database(database.path) as reopened:
        client = stranger(reopened)
        assert client.get(address).text == front.text
        group_links.withdraw(reopened, link.key)
        assert client.get(address).status_code == 404
        assert group_links.make(reopened, "Fridays", "UTC").key != link.key


def test_no_card_or_note_is_shown_and_a_reader_is_not_given_the_link(database, stranger):
    dealt = [each.replace("p1 ????", "p1 Qh9c") for each in evening()]
    store(database, *dealt)
    refresh(database)
    (night,) = stored_nights.summaries(database)
    with database.transaction():
        database.execute("INSERT INTO hand_notes VALUES (?, 'bluffs rivers', now())", [night.night_id])
    link, client = group_links.make(database, night.group, "UTC"), stranger(database)
    page = client.get(f"/results/{link.key}?night={night.night_id}").text
    assert "+$35" in page
    assert not re.search("Qh|9c<|bluffs|/hands", page.partition("<body")[2])
    with client.application.test_request_context():
        assert link.key in str(sharing.links_panel(database, [night.group]))
        g.role = READ_ONLY
        assert sharing.links_panel(database, [night.group]) is None


def test_a_name_cannot_turn_a_shared_payment_round(database):
    night = stored_nights.night_of(database, cash_up(database, "Fridays", "\u202e\u05d0\u05d1"))
    assert sharing.chat_text(night).splitlines()[2:] == [
        "\u05d0\u05d1\u200e +$13",
        "Bo -$13",
        "",
        "Bo pays \u05d0\u05d1\u200e $13",
    ]
    assert sharing.picture(night)["sections"][1] == ["Settle up", [["Bo pays \u05d0\u05d1", "$13", ""]]]


def test_a_link_stays_with_its_people_when_the_groups_are_numbered_anew(database):
    store_log(database, pokernow_log(2), "ours.csv")
    refresh(database)
    link = group_links.make(database, "PokerNow", "UTC")
    others = pokernow_log(2, game="b").replace(" @ id-", "na @ new-")
    store_log(database, re.sub(r"20\d\d(-\d\d-\d\dT)", r"2001\1", others), "earlier.csv")
    refresh(database)
    assert group_links.find(database, link.key).group == "PokerNow 2"
    with pytest.raises(ValueError, match="has no nights"):
        group_links.make(database, "Nobody", "UTC")


def test_a_link_follows_a_renamed_group_but_not_into_another(database):
    store_log(database, pokernow_log(2), "ours.csv")
    store_log(database, re.sub(r"20\d\d(-\d\d-\d\dT)", r"2001\1", pokernow_log(2, game="b")), "first.csv")
    cash_up(database, "Office", "Quentin")
    refresh(database)
    key = group_links.make(database, "PokerNow", "UTC").key
    with group_links.following(database):
        settling.file_night(database, stored_nights.summaries(database)[-1].night_id, {"group": "Trial"})
    assert group_links.find(database, key).group == "PokerNow"
    groups.rename(database, "PokerNow", "Fridays")
    cash_up(database, "Fridays", "Ada")
    assert groups.rename(database, "Fridays", " Saturdays ") == group_links.find(database, key).group
    assert [night.group for night in stored_nights.summaries(database)].count("Saturdays") == 2
    for group, typed, cause in (("Saturdays", " ", "name"), ("Fridays", "Sundays", "has no nights")):
        with pytest.raises(ValueError, match=cause):
            groups.rename(database, group, typed)
    groups.rename(database, "Saturdays", "Office")
    assert group_links.find(database, key).group == "Saturdays"


def test_later_logs_follow_a_renamed_group_but_not_one_moved_night(database):
    def add(year):
        log = re.sub(r"20\d\d(-\d\d-\d\dT)", rf"{year}\1", pokernow_log(2, game=str(year)))
        store_log(database, log, f"{year}.csv")
        refresh(database)
        found = stored_nights.summaries(database)
        assert stored_nights.night_of(database, found[0].night_id).group == found[0].group
        assert [night.group for night in all_nights(database)] == [night.group for night in found]
        return [night.group for night in reversed(found)]

    add(2001)
    groups.rename(database, "PokerNow", "Fridays")
    assert add(2002) == ["Fridays", "Fridays"]
    settling.file_night(database, stored_nights.summaries(database)[-1].night_id, {"group": "Trial"})
    assert add(2003) == ["Trial", "Fridays", "Fridays"]
    groups.rename(database, "Fridays", "Sundays")
    groups.rename(database, "Trial", "Test")
    assert add(2004) == ["Test", "Sundays", "Sundays", "Sundays"]


def test_a_link_follows_the_only_night_of_a_group_whose_name_is_mended(database):
    number = cash_up(database, "Firdays", "Ada")
    key, app = group_links.make(database, "Firdays", "UTC").key, create_app(database)
    client, mend = app.server.test_client(), {"id": "c", "do": "set", "group": "Fridays"}
    assert client.post(f"/api/record/nights/{number}/changes", json=mend).status_code == 200
    assert re.search("<h1>Fridays.*Ada", client.get(f"/results/{key}").text)
    close_app(app)
