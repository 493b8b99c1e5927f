"""A host keeps a night's ledger on a phone."""

import re

from playwright.sync_api import expect

from service.nights import operations
from warehouse.nights import stored


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def save(page, button="Save"):
    page.locator("dialog").get_by_role("button", name=button, exact=True).click()
    expect(page.locator("dialog")).to_have_count(0)


def fill(page, fields):
    for label, text in fields.items():
        page.get_by_label(label, exact=True).fill(text)


def test_a_night_with_no_hands_is_settled_corrected_and_deleted(unchecked_page, database, hard_to_read):
    page, errors = unchecked_page, []  # refusals and the dropped connection are logged as errors
    page.on("pageerror", lambda error: errors.append(error))
    page.on("dialog", lambda question: question.accept())
    players = [{"id": name, "name": name, "buy_in": "5"} for name in ("Ada", "Jhon", "Cy", "Di")]
    last_time = {"id": "last", "date": "2026-03-06", "zone": "UTC", "group": "Fridays", "currency": "USD"}
    operations.create(database, last_time | {"players": players})
    payments, entries = page.locator(".ledger-payments strong"), page.locator(".ledger-entries button")
    nets, difference = page.locator(".ledger-net"), page.locator(".ledger-difference")
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/ledger")

    press(page, "Player 4: remove")
    fill(page, {"Each bought in for": "20", "Player 2: bought in": "40"})
    press(page, "Count the chips")
    fill(page, {"Ada's chips": "66", "Jhon's chips": "14"})
    expect(difference).to_contain_text("The chips add up")
    fill(page, {"Cy's chips": "20"})
    expect(difference).to_contain_text("$20 over")
    page.get_by_label("Share the difference").select_option("winners")
    expect(page.locator(".ledger-grid small")).to_have_text(
        [re.compile(r"^\D\$20 of the difference"), "", ""]
    )
    assert hard_to_read(page) == []
    save(page)
    expect(payments).to_have_text(["Jhon pays Ada $26"])

    # The difference was a forgotten rebuy, which goes before the count.
    press(page, "Buy-in")
    page.get_by_label("Player", exact=True).select_option(label="Cy")
    fill(page, {"Amount": "twenty"})
    press(page, "Save")
    expect(page.locator("dialog .form-error")).to_contain_text("twenty")
    fill(page, {"Amount": "20"})
    save(page)
    expect(nets).to_have_text(["+$46", "-$26", "-$20"])
    entries.first.click()
    save(page, "Delete")

    press(page, "Result")
    page.keyboard.type("8")
    press(page, "Ada won", "Cy won", "Stud")
    save(page)
    expect(nets).to_have_text(["+$4", "-$8", "+$4"])
    entries.first.click()
    fill(page, {"Jhon put in": "30", "Ada takes": "10"})
    save(page)
    expect(nets).to_have_text(["+$10", "-$30", "+$20"])

    entries.filter(has_text="Jhon buys in").click()
    fill(page, {"Amount": "20"})
    save(page)
    expect(page.locator(".ledger-problems")).to_contain_text("Jhon cannot lose $30")

    page.context.set_offline(True)
    try:
        page.locator(".ledger-players button").nth(1).click()
        fill(page, {"Name": "John"})
        save(page)
        press(page, "Buy-in")
        page.get_by_label("Player", exact=True).select_option(label="Jhon")
        page.get_by_label("When").select_option(index=1)
        save(page)
        expect(page.locator(".ledger-message")).to_contain_text("Waiting: 2")
    finally:
        page.context.set_offline(False)
    page.reload()
    expect(payments).to_have_text([re.compile("John pays")] * 2)
    expect(page.locator(".ledger-problems")).to_have_count(0)

    press(page, "Details")
    page.get_by_label("Amounts are in").select_option(label="Chips")
    fill(page, {"A chip is worth": "0,5", "Date": "2026-03-13"})
    save(page)
    page.get_by_label("John pays Ada $5: paid").check()
    expect(page.locator("#ledger")).to_have_attribute("aria-busy", "false")
    night = stored.load_all(database)[0]
    assert (night.group, str(night.date), [paid.amount for paid in night.paid]) == (
        "Fridays",
        "2026-03-13",
        [5],
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert hard_to_read(page) == []

    press(page, "Delete the night")
    expect(page.get_by_label("Player 4: name")).to_have_value("Di")
    assert [night.id for night in stored.load_all(database)] == ["last"]

    fill(page, {"Each bought in for": "20"})
    press(page, "Count later")
    page.wait_for_url("**/ledger?night=*")
    page.get_by_role("link", name="Ledger", exact=True).click()
    expect(page.get_by_role("heading", name="Today")).to_be_visible()
    expect(page.get_by_role("button", name="Count the chips")).to_have_count(0)
    press(page, "Start another night")
    expect(page.get_by_label("Player 4: name")).to_have_value("Di")
    assert errors == []
