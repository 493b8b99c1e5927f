"""From the header to a narrow river spot by clicks alone, and through its hands."""

import re

import pytest
from playwright.sync_api import expect

from ingest.files.sources import text_source
from service.imports.importing import import_sources

THREE_BET = ["p3 cbr 30", "p1 cbr 100", "p2 f", "p3 cc"]
RAISED = ["p3 cc", "p1 cbr 100", "p2 f", "p3 cc"]
CBET = ["p1 cbr 100", "p3 cc"]
CHECKED = ["p1 cc", "p3 cc"]


def hand(number, first=THREE_BET, flop="8s8d3c", on_flop=CBET, on_turn=CHECKED, bet=500, answer="p1 f"):
    """Ann is in the small blind, and checks the river to Cy."""
    actions = ["d dh p1 AhKh", "d dh p2 ????", "d dh p3 ????", *first, f"d db {flop}", *on_flop]
    actions += ["d db 2d", *on_turn, "d db Js", "p1 cc", f"p3 cbr {bet}", answer]
    actions += ["p3 sm QcQd", "p1 sm AhKh"] if answer == "p1 cc" else []
    return f"""[{number}]
variant = "NT"
hand = {number}
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
min_bet = 10
starting_stacks = [2000, 2000, 2000]
players = ["Ann", "Bo", "Cy"]
_hero = "Ann"
actions = {actions}
"""


@pytest.fixture(autouse=True)
def loaded(database):
    wanted = [hand(1), hand(2, on_turn=CBET, answer="p1 cc")]
    near_misses = [hand(3, bet=100), hand(4, flop="8s7d3c"), hand(5, on_flop=CHECKED), hand(6, first=RAISED)]
    import_sources(database, [text_source("examples.phhs", "\n".join(wanted + near_misses))], workers=1)


def test_the_rivers_after_a_c_bet_are_reached_by_clicks_and_reviewed(page):
    def click(within, name, then):
        page.locator(within).get_by_role("link", name=name, exact=True).click()
        expect(page.locator(".spot-heading")).to_contain_text(then)

    page.goto("/hands")
    page.locator(".nav").get_by_role("link", name="My game").click()
    click(".subnav", "Spots", "Preflop")
    click(".spot-starts", "C-bet, three-bet pot", "Me · 5 decisions")
    click(".spot-narrow", "Out of position", "Out of position")
    click(".spot-narrow", "Paired", "Me · 4 decisions")
    click(".spot-action.did-bet", "River", "Me · 6 decisions")
    click(".spot-narrow", "A bet", "Me · 3 decisions")
    click(".spot-narrow", "75% or more", "Me · 2 decisions")
    expect(page.locator(".spot-action.did-fold .spot-often").first).to_contain_text("50%1 of 2")
    page.get_by_role("link", name="Review hands").click()
    expect(page.locator("#hands-count")).to_have_text("2 hands")
    page.locator("#hands-grid .opener a").first.click()
    met = set()
    for place in ("1 of 2", "2 of 2"):
        expect(page.locator(".hand-place")).to_have_text(place)
        faced = page.locator(".hand-to-decision").get_attribute("data-step")
        expect(page.locator(".cs-replayer")).to_have_attribute("data-step", faced)
        met.add(re.search("folds|calls 500", page.locator(".hand-decision").inner_text())[0])
        page.keyboard.press("n")
    assert met == {"folds", "calls 500"}


def test_an_opponent_is_chosen_and_the_pool_leaves_out_the_hero(page):
    page.goto("/spots?spot=street:0")
    page.get_by_role("link", name="Opponent…").click()
    page.get_by_role("option", name="Cy").click()
    expect(page.locator(".spot-heading")).to_contain_text("Cy · 12 decisions")
    page.get_by_role("link", name="Pool", exact=True).click()
    expect(page.locator(".spot-heading")).to_contain_text("Pool · 18 decisions")


def test_a_spot_is_saved_opened_renamed_and_deleted_on_a_phone(page, hard_to_read):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/spots?spot=street:3,facing:1,action:fold")
    page.locator(".spot-narrow summary").click()
    page.get_by_role("link", name="75% or more").click()
    expect(page.locator(".spot-heading")).to_contain_text("4 of 5 decisions")
    assert hard_to_read(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_text("Save this spot").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#spot-save-outcome")).to_contain_text("needs a name")
    page.get_by_label("Name", exact=True).fill("<b>Big folds")
    page.keyboard.press("Enter")
    expect(page.locator("#spot-save-outcome")).to_have_text("Saved as “<b>Big folds”.")
    page.get_by_role("link", name="All spots").click()
    page.get_by_role("link", name="<b>Big folds").click()
    expect(page.locator(".spot-heading")).to_contain_text("4 of 5 decisions")
    page.go_back()
    page.get_by_label("Rename <b>Big folds").click()
    page.get_by_label("New name").fill("River folds")
    page.get_by_label("New name").press("Enter")
    page.get_by_role("button", name="Delete River folds").click()
    expect(page.locator(".saved-spot")).to_have_count(0)
