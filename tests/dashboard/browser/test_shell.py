from playwright.sync_api import expect

from ingest.files.sources import text_source
from service import samples


def test_an_unknown_address_says_so(page):
    page.goto("/no/such/page")
    expect(page.get_by_text("There is no such page")).to_be_visible()


def test_colour_scheme_follows_the_system_until_chosen(page):
    page.emulate_media(color_scheme="dark")
    page.goto("/")
    root = page.locator("html")
    expect(root).to_have_attribute("data-ag-theme-mode", "dark")
    page.get_by_label("Switch between light and dark").click()
    expect(root).to_have_attribute("data-ag-theme-mode", "light")
    page.reload()
    expect(page.get_by_role("link", name="Overview")).to_be_visible()
    expect(root).to_have_attribute("data-mantine-color-scheme", "light")


def test_every_section_and_tab_is_in_view_and_names_its_page(page):
    cut_off = """() => [...document.querySelectorAll(".nav-link")]
        .filter((link) => link.getBoundingClientRect().right > innerWidth).map((link) => link.textContent)"""
    page.goto("/")
    for section, title in [("My game", "Player"), ("Statistics", "Overview"), ("Home game", "Record a hand")]:
        page.locator(".nav").get_by_role("link", name=section).click()
        expect(page).to_have_title(f"{title} · Cardspeak")
        for width in (360, 390, 768):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate(cut_off) == []


def test_the_samples_are_loaded_from_the_foot_of_upload(page, monkeypatch, log_text):
    monkeypatch.setattr(samples, "sample_sources", lambda: [text_source("samples.phhs", log_text)])
    page.set_viewport_size({"width": 390, "height": 600})
    page.goto("/upload")
    page.get_by_role("button", name="Load sample hands").click()
    expect(page.locator("#finished > *")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Load sample hands")).to_have_count(0)


def test_my_game_keeps_the_filters_but_not_another_player(page):
    page.goto("/hands?player=Bo&game=holdem")
    links = page.locator(".nav").get_by_role("link")
    expect(links.filter(has_text="Statistics")).to_have_attribute("href", "/?player=Bo&game=holdem")
    expect(links.filter(has_text="My game")).to_have_attribute("href", "/player?game=holdem")


def test_another_players_page_is_under_players(page):
    for search, tabs in [("player=Bo", ["Statistics", "Players"]), ("", ["My game", "Results and leaks"])]:
        page.goto(f"/player?{search}")
        expect(page.locator(".nav-link.current")).to_have_text(tabs)
