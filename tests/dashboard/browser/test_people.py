from playwright.sync_api import expect
from sittings import pokernow_log, store

HOSTILE = "<img src=x onerror=alert(1)>"


def test_merging_and_the_audit_on_a_phone(page, database, hard_to_read):
    store(database, pokernow_log(changes={4: {"Bo": 50}}), "first.csv")
    store(database, pokernow_log(3, game="b").replace("@ id-", "@ new-"), "second.csv")
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/people")
    page.get_by_role("button", name="Merge those ticked").click()
    expect(page.locator("#people-notice")).to_contain_text("Tick from 1")
    page.get_by_text("Tick Bo and Bo").click()
    page.get_by_role("button", name="Dismiss Cy and Cy").click()
    expect(page.locator(".match")).to_have_count(2)
    page.get_by_role("button", name="Merge those ticked").click()
    expect(page.locator("#people-notice")).to_contain_text("Merged 1 pair.")
    page.get_by_role("link", name="2 merged").click()
    page.get_by_label("Name", exact=True).fill(HOSTILE)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=HOSTILE)).to_be_visible()
    page.get_by_role("button", name="Merge with Ada").first.click()
    expect(page.locator("#people-notice")).to_contain_text("cannot be one person")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert hard_to_read(page) == []
    page.get_by_role("button", name="Unmerge Bo").last.click()
    expect(page.locator("#people-card .person-row")).to_have_count(1)

    page.get_by_role("link", name="Everyone").click()
    page.get_by_role("button", name="Suggest again").click()
    expect(page.get_by_text("suggestion dismissed")).to_have_count(0)
    page.get_by_role("button", name="Merge all").click()
    expect(page.locator("#people-notice")).to_contain_text("pairs. No hand was changed.")
    expect(page.locator(".match")).to_have_count(0)

    page.goto("/findings")
    page.locator("#page").get_by_role("link", name="audit").click()
    page.locator(".audit-row", has_text="which is 50 more").get_by_role("link", name="Hand after").click()
    expect(page.locator(".hand-decision")).to_contain_text("which is 50 more")
    expect(page.locator("#replayer")).to_contain_text("The players take their seats.")
    page.get_by_role("link", name="Hand before").click()
    expect(page.locator(".cs-result")).to_be_visible()
    page.locator(".hand-back", has_text="Audit").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the audit").click()
    assert "which is 50 more" in download.value.path().read_text("utf-8")
