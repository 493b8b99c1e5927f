import threading
from pathlib import Path

from home_game import evening, store
from made_up_tests import family
from playwright.sync_api import expect

from service.fairness import report
from service.fairness.measurement import PAIR, RAKE


def test_from_progress_to_the_file_and_a_hand(page, database, monkeypatch, hard_to_read):
    go_on, runs = threading.Event(), []
    slow = family(0, meanwhile=lambda: runs.append(1) or go_on.wait(60))
    monkeypatch.setattr(report, "FAMILIES", (slow, family(0.5, RAKE), family(None, PAIR)))
    store(database, *evening())
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/fair-play?game=holdem")
    expect(page.locator("#fair-waiting")).to_contain_text("Counting")
    go_on.set()
    expect(page.locator(".fair-answer h2")).to_have_text("The deal does not look random")
    page.locator("summary", has_text="A rake").click()
    assert hard_to_read(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    store(database, *evening(day=7))
    page.get_by_label("Hide names").click()
    expect(page.locator(".fair-answer")).to_contain_text("Player A had too many.")
    with page.expect_download() as saved:
        page.get_by_text("Download the report").click()
    file = Path(saved.value.path()).read_text("utf-8")
    assert ("2 valid hands" in file, "Ada" in file, len(runs)) == (True, False, 1)
    page.locator(".flagged .fair-hands a").first.click()
    expect(page.locator("#replayer")).to_contain_text("Ada")
