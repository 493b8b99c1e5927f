"""A tournament player's journey. The hands and summaries are written as examples."""

from pathlib import Path

from playwright.sync_api import expect

EXAMPLES = sorted((Path(__file__).parents[2] / "fixtures" / "tournaments").glob("example-*.txt"))


def tile(page, label):
    return page.locator(".total", has=page.get_by_text(label, exact=True))


def test_upload_roi_replay_and_correction(page):
    page.goto("/tournaments")
    expect(page.get_by_text("TournSummary")).to_be_visible()
    page.locator(".empty").get_by_role("link", name="Upload").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(EXAMPLES)
    page.locator(".finished").get_by_role("link", name="Tournaments").click()
    expect(tile(page, "ROI")).to_contain_text("−10.0%")  # paid $10, won $9
    expect(tile(page, "In the money")).to_contain_text("1 of 2")

    page.locator(".each a[href*='tournament=7001']").click()
    expect(tile(page, "Finish")).to_contain_text("1st of 3")
    page.get_by_role("link", name="Replay from the start").click()
    for number in (1, 2):
        expect(page.locator(".hand-place")).to_have_text(f"{number} of 3")
        page.get_by_role("link", name="Next hand").click()
    expect(page.locator(".hand-place")).to_have_text("3 of 3")
    page.get_by_role("button", name="Last step").click()
    expect(page.locator(".cs-seat.is-winner")).to_contain_text("Ada")
    page.locator(".hand-back").click()
    plot = page.locator(".chart .nsewdrag")
    plot.hover(force=True, position={"x": plot.bounding_box()["width"] * 2 / 3, "y": 50})
    expect(page.locator(".hovertext")).to_contain_text("Hand 2: 1,010")
    page.mouse.down()
    page.mouse.up()
    expect(page.locator(".hand-place")).to_have_text("2 of 3")
    page.locator(".hand-back").click()

    page.get_by_label("Prize", exact=True).fill("seven")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#result-refused")).to_contain_text("For prize, give an amount")
    page.get_by_label("Prize", exact=True).fill("7.25")
    page.get_by_role("button", name="Save").click()
    expect(tile(page, "Profit")).to_contain_text("+$2.25")
    page.get_by_role("button", name="Undo what I entered").click()
    expect(tile(page, "Profit")).to_contain_text("+$4")
    expect(page.get_by_label("Prize", exact=True)).to_have_value("")

    page.get_by_role("link", name="All tournaments").click()
    page.get_by_role("link", name="Enter a result").click()
    typed = {"Room": "The club", "Number": "Friday <b>", "Total cost": "20", "Currency": "eur", "Prize": "50"}
    for label, text in typed.items():
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="Friday <b>")).to_be_visible()
    expect(tile(page, "Profit")).to_contain_text("+€30")
    page.get_by_role("link", name="All tournaments").click()
    expect(tile(page, "ROI")).to_contain_text("+150.0%")
    page.get_by_role("link", name="USD").click()
    expect(tile(page, "ROI")).to_contain_text("−10.0%")
    page.get_by_placeholder("All buy-ins").click()
    page.get_by_role("option", name="€20").click()
    expect(tile(page, "ROI")).to_contain_text("+150.0%")
