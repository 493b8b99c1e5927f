import re

from home_game import evening, hand, store
from playwright.sync_api import expect
from sittings import pokernow_log
from sittings import store as store_log

from service.nights import operations
from warehouse.nights import stored

NAME = "<img src=x onerror=alert(1)>"
TO_THE_FLOP = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "p3 f", "p1 cbr 15", "p2 cc", "d db 2c7d9s"]


def test_a_host_settles_a_night_on_a_phone(page, database, hard_to_read):
    store(database, *evening(NAME), hand(3, {NAME: 140, "Bo": 135, "Cy": 75}, actions=TO_THE_FLOP))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.set_viewport_size({"width": 390, "height": 844})
    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
    page.goto("/nights")
    expect(page.locator(".page-heading")).to_contain_text("Times are in Asia/Tokyo.")
    expect(page.locator(".night-title")).to_contain_text("7 Mar 2026")
    page.get_by_role("link", name="Off by $30").click()
    expect(page.get_by_text("it is $30 short")).to_be_visible()
    expect(page.locator(".night-payments li")).to_have_text(["Cy pays Bo$25", f"{NAME} pays Bo$10"])
    expect(page.locator(".legendtext")).to_have_text(["Bo", NAME, "Cy"])
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert hard_to_read(page) == []

    page.get_by_role("button", name="Copy as text").press("Enter")
    expect(page.get_by_text("Copied.")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "Cy pays Bo $25" in copied
    assert "Hand 3 is unfinished" in copied

    page.get_by_role("link", name="Hand 2 · NL").click()
    page.wait_for_url("**/hands/*")
    page.goto("/standings")
    expect(page.locator(".night-standings tbody tr").first).to_contain_text("Bo+$20")


def test_a_night_named_by_its_date_says_above_the_payments_that_chips_changed_hands(page, database):
    name = "Friday 6 March 2026"
    store(database, *evening(table=name), hand(3, {"Ada": 150, "Bo": 125, "Cy": 75}, table=name))
    page.goto("/nights")
    expect(page.get_by_text(name)).to_be_visible()
    expect(page.get_by_text("6 Mar 2026")).to_have_count(0)
    page.get_by_text(name).click()
    expect(page.locator(".night-heading h2")).to_have_text(name)
    expect(page.locator(".night-imbalance")).to_contain_text("Bo -$10, Ada +$10")


def test_the_host_ticks_payments_and_files_a_night_and_the_audit_agrees(page, database, hard_to_read):
    names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Wilhelmina Konstantinopoulos"]
    players = [{"id": name, "name": name, "buy_in": "1000"} for name in names]
    counted = {name: str(195 + 200 * at) for at, name in enumerate(names)}
    night = {"id": "n", "date": "2025-12-05", "group": "Fridays", "rate": "0.05", "rate_currency": "USD"}
    count = {"do": "count", "entry": "end", "amounts": counted, "share": "winners"}
    number = operations.create(database, night | {"players": players, "changes": [count]}).number
    chips = {"currency": None}
    store(
        database, *evening(**chips), hand(3, {"Ada": 140, "Bo": 135, "Cy": 75}, actions=TO_THE_FLOP, **chips)
    )
    page.set_viewport_size({"width": 390, "height": 844})

    def check():
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert hard_to_read(page) == []

    page.goto(f"/nights?night={number}")
    expect(page.locator(".night-count")).to_contain_text("The count was 45 short, shared among the winners")
    ticked = page.locator('.night-paid[aria-pressed="true"]')
    page.locator(".night-paid").first.click()
    expect(ticked).to_have_count(1)
    check()
    late = {"id": "late", "kind": "cash-out", "player": "Ada", "amount": "900"}
    operations.change(database, "n", {"id": "c", "do": "put", "entry": late})
    ticked.click()
    expect(ticked).to_have_count(0)

    page.goto("/audit")
    expect(page.locator(".night-title .badge")).to_have_text(["Off by 30", "Off by $35.25", "Off by $35.25"])
    check()
    page.get_by_role("link", name="Off by $35.25").first.click()
    expect(page.get_by_role("link", name="Mend it")).to_have_attribute("href", "/ledger?night=n")
    check()
    page.go_back()
    page.get_by_role("link", name="Off by 30").click()
    page.get_by_label("Group", exact=True).fill("Fridays")
    page.get_by_label("One chip is worth").fill("ten")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#night-filed .error")).to_be_visible()
    page.get_by_label("One chip is worth").fill("0.5")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".night-payments li")).to_have_text(["Cy pays Bo$12.50", "Ada pays Bo$5"])
    page.locator(".night-paid").last.click()
    expect(ticked).to_have_count(1)
    check()

    page.locator(".night-heading").get_by_role("link", name="Standings").click()
    expect(page.locator(".section-heading")).to_contain_text("Fridays2 nights")
    page.get_by_role("link", name="2026", exact=True).click()
    expect(page.locator(".night-standings tbody tr")).to_have_count(3)
    page.get_by_text("Other dates").click()
    page.get_by_label("To", exact=True).fill("2025-12-31")
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".night-standings tbody tr")).to_have_count(9)
    assert "group=Fridays" in page.url
    check()

    deal = {"do": "next", "hand": "h", "time": "2026-04-03T20:00:00", "game": "holdem", "limit": "no-limit"}
    deal["stakes"] = {"small_blind": "1", "big_blind": "2"}
    changes = [deal, {"do": "live", "step": {"do": "fold"}}, {"do": "save"}]
    old = operations.create(
        database, {"id": "old", "date": "2026-04-03", "players": players[:2], "changes": changes}
    )
    with database.transaction():
        stored.erase(database, "old")  # which leaves its hand as one recorded with no ledger
    page.goto(f"/nights?night={old.entries[-1].hand_id}")
    page.get_by_role("button", name="Edit the ledger").click()
    expect(page.locator(".ledger-heading")).to_contain_text("Friday 3 April 2026")


def test_the_pages_agree_on_what_is_off_who_is_who_and_what_belongs_together(page, database, hard_to_read):
    def visit(name):
        page.evaluate("(path) => window.cardspeak.go(path)", f"/{name.lower()}")
        expect(page.locator("h1")).to_have_text(name)

    players = [{"id": name, "name": name, "buy_in": "100"} for name in ("Di", "Ed")]
    count = {"do": "count", "entry": "end", "amounts": {"Di": "150", "Ed": "44"}, "share": "equal"}
    operations.create(database, {"id": "n", "date": "2020-01-03", "players": players, "changes": [count]})
    page.set_viewport_size({"width": 390, "height": 844})
    shown = page.locator("main")
    page.goto("/audit")
    expect(shown).to_contain_text("The count was 6 short, shared evenly: Di +3, Ed +3.")
    expect(shown).not_to_contain_text("It all adds up")
    assert hard_to_read(page) == []
    operations.delete(database, "n")

    chips = {"currency": None, "venue": None, "table": None}
    unfinished = hand(3, {"Di": 140, "Bo": 135, "Cy": 75}, actions=TO_THE_FLOP, **chips)
    store(database, *evening("Di", **chips), unfinished, name="test.phhs")
    store_log(database, pokernow_log(3).replace("Bo @", "Zed @"), "one.csv")
    earlier = re.sub(r"20\d\d(-\d\d-\d\dT)", r"2001\1", pokernow_log(1, game="b"))
    store_log(database, earlier.replace("Bo @", "Rosa @"), "two.csv")
    visit("Nights")
    expect(page.locator(".night-title .badge")).to_have_text(["Off by 30"])
    expect(page.locator(".night-winner").last).to_have_text("Zed+1")
    page.get_by_role("link", name="2001").click()
    expect(page.locator(".night-payments li")).to_have_text(["Ada pays Zed1"])
    expect(shown).not_to_contain_text("Rosa")
    visit("Audit")
    expect(page.locator(".night-title .badge")).to_have_text(["Off by 30"])
    expect(shown).not_to_contain_text("It all adds up")
    visit("People")
    expect(page.locator(".person-name strong", has_text=re.compile("Zed|Rosa"))).to_have_text(["Zed"])
    visit("Standings")
    expect(page.locator(".section-heading h2")).to_have_text(["PokerNow", "test.phhs"])
    expect(page.locator(".night-standings .night-net")).to_have_text(["+1", "0", "-1", "+20", "-25", "-25"])
    expect(page.locator(".night-standings b").first).to_have_text("Zed")

    page.get_by_role("link", name="PokerNow", exact=True).click()
    expect(page.locator(".group-link")).to_have_count(1)
    page.get_by_role("button", name="Make a link").click()
    link = page.locator(".group-link a").inner_text()
    page.get_by_label("Name", exact=True).fill("Ada & Bo's")
    page.get_by_role("button", name="Rename").click()
    expect(page.locator(".section-heading h2")).to_have_text(["Ada & Bo's"])
    page.goto(link)
    expect(shown).to_contain_text("1. Zed")
    expect(shown).not_to_contain_text("Rosa")
