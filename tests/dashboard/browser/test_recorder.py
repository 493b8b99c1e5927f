"""A host records hands on a phone."""

import json
import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from service.recorder.text import VENUE
from warehouse.nights import ledger, stored

FRIDAY_EVENING = datetime(2026, 3, 7, 4, 30, tzinfo=UTC)  # in Los Angeles, where it is still the 6th


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()
        expect(page.locator("#recorder")).to_have_attribute("aria-busy", "false")


def enter_cards(page, cards):
    page.get_by_label("Type the cards").fill(cards)
    page.keyboard.press("Enter")
    expect(page.locator("#recorder")).to_have_attribute("aria-busy", "false")


def seat_players(page, stacks):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/record")
    for number, (name, stack) in enumerate(stacks.items(), 1):
        if number > 3:
            press(page, "Add a player")
        page.get_by_label(f"Player {number}: name").fill(name)
        page.get_by_label(f"Player {number}: buy-in").fill(stack)


def choose_game(page, game):
    page.locator(".game-form").get_by_label("Game").first.select_option(game)


def seat_menu(page, number, choice):
    page.get_by_label(f"Player {number}: sit out, move or leave").select_option(label=choice)


def open_table(page):
    press(page, "Table: game, stakes and players")


def go(page, address):
    page.evaluate("address => cardspeak.go(address)", address)


def expect_stacks(page, *stacks):
    """Reads the stacks in the form, and goes back to the table."""
    open_table(page)
    expect(page.locator(".record-stack")).to_have_text(list(stacks))
    press(page, "Back")


def latest_nets(database):
    night = stored.load_all(database)[0]
    return {night.player(player).name: net for player, net in ledger.follow(night).nets.items()}


def test_a_pot_limit_iron_cross_hand_with_a_wild_center_and_a_side_pot(page, database, hard_to_read):
    seat_players(page, {"Ada": "100", "Bo": "100", "Cy": "10"})
    page.get_by_text("House rules").click()
    page.get_by_label("Wild").select_option(index=1)
    said = page.locator(".record-said")
    press(page, "Deal", "King of clubs", "Pot 3", "Pot 12", "Fold", "Undo")
    expect(said).to_contain_text("Cy to act")
    page.reload()
    press(page, "Call all-in 9", "Call 9")
    for card in ("Qs", "7h", "Ts"):
        enter_cards(page, card)
        press(page, "All check")
    enter_cards(page, "2c")
    press(page, "Bet…")
    page.get_by_label("Bet", exact=True).fill("10")
    press(page, "Bet", "Call 10")
    for name, cards in {"Ada": "Ks Kd 8c 5h 2d", "Bo": "Ah Ad 6d 4c 3h", "Cy": "Js 9s 6c 4d 3d"}.items():
        expect(said).to_contain_text(f"{name}: show or muck?")
        enter_cards(page, cards)
    press(page, "Save")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert hard_to_read(page) == []

    page.get_by_role("link", name="Replay").click()
    page.wait_for_url("**/hands/1*")
    page.goto("/hands/1?step=999")
    main, side = page.locator(".cs-share").nth(0), page.locator(".cs-share").nth(1)
    expect(main).to_contain_text("Main pot30Cy with a straight flush")
    expect(main).to_contain_text("on the column")
    expect(side).to_contain_text("Side pot26Ada with four of a kind")
    assert database.rows("SELECT room, verdict, winners FROM hands") == [(VENUE, "valid", "confirmed")]

    page.goto("/players")
    for name, net in {"Ada": r"^\+?3$", "Bo": r"^\D23$", "Cy": r"^\+?20$"}.items():
        row = page.locator(".ag-row", has_text=name).first.get_attribute("row-index")
        expect(page.locator(f'[row-index="{row}"] [col-id="result"]')).to_have_text(re.compile(net))
    assert dict(database.rows("SELECT player, net FROM seats")) == {"Ada": 3, "Bo": -23, "Cy": 20}


def test_corrections_and_deletions_reach_the_live_table(page, database, hard_to_read):
    seat_players(page, {"Ada": "50", "Jhon": "50", "<b>Cy</b>": "50"})
    choose_game(page, "holdem")
    page.get_by_label("Limit", exact=True).select_option("no-limit")
    press(page, "Deal", "All call", "Leave unknown", "All check", "Leave unknown", "All check")
    press(page, "Leave unknown", "All check", "Show, but skip the cards", "Show, but skip the cards", "Muck")
    press(page, "Jhon", "Award the pot", "Rebuy, join or leave")
    expect(page.locator(".record-stack")).to_have_text(["48", "54", "48"])
    page.get_by_label("Player 1: buy-in").fill("25")
    page.get_by_label("Player 2: name").fill("John")
    page.reload()
    press(page, "Deal", "Fold", "Raise to…")
    page.get_by_label("Raise to", exact=True).fill("52")
    press(page, "Raise", "Fold", "Next hand")
    assert latest_nets(database) == {"Ada": -2, "John": 6, "<b>Cy</b>": -4}
    assert database.value("SELECT stack FROM seats WHERE hand_id = 2 AND player = 'Ada'") == 73

    go(page, "/record?edit=1")
    expect(page.locator(".record-title")).to_contain_text("Correcting")
    press(page, "Undo")
    page.get_by_role("button", name="Cancel the correction").click()
    page.get_by_role("link", name="Correct", exact=True).click()
    expect(page.get_by_role("button", name="Saved")).to_be_visible()
    press(page, "Undo", "Ada", "Award the pot", "Save changes")
    assert database.value("SELECT net FROM seats WHERE hand_id = 1 AND player = 'Ada'") == 4
    page.get_by_role("link", name="Back to the table").click()
    expect(page.locator(".record-title")).to_contain_text("Hand 3")
    expect(page.locator(".record-problems")).to_contain_text("John raises to 52")
    assert hard_to_read(page) == []
    expect_stacks(page, "79", "48", "48")

    page.get_by_role("link", name="Mend hand 2").click()
    press(page, "All-in 48", "Save changes")
    expect(page.locator(".record-problems")).to_be_empty()
    assert latest_nets(database) == {"Ada": 4, "John": 0, "<b>Cy</b>": -4}
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Delete")
    assert database.rows("SELECT hand_id FROM hands") == [(1,)]
    page.get_by_role("link", name="Back to the table").click()
    expect(page.locator(".record-title")).to_contain_text("Hand 2")
    expect_stacks(page, "79", "48", "48")  # the rebuy before the deleted hand stays

    go(page, f"/nights?night={stored.load_all(database)[0].number}")
    expect(page.locator(".night-payments li")).to_have_count(2)
    expect(page.locator("main")).not_to_contain_text(re.compile("Off by|Jhon"))
    go(page, "/standings")
    expect(page.locator(".night-standings tbody tr")).to_have_count(3)
    expect(page.locator(".night-standings tbody tr").first).to_contain_text("Ada+4")
    go(page, "/audit")
    expect(page.get_by_text("It all adds up")).to_be_visible()

    go(page, "/upload")
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text(
        re.compile("Every recorded hand will be deleted.* 1 hand")
    )


def test_dealers_choice_leaving_and_new_nights_in_los_angeles(page, database):
    zone = {"timezoneId": "America/Los_Angeles"}
    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", zone)
    # Playwright's own clock would stay set in the profile that the tests share.
    page.add_init_script(
        f"""window.now = {FRIDAY_EVENING.timestamp() * 1000};
        window.Date = class extends Date {{
            constructor(...parts) {{ super(...(parts.length ? parts : [window.now])) }}
            static now() {{ return window.now }}
        }}"""
    )
    preset = {"name": "Small Omaha", "game": "omaha", "limit": "pot-limit", "house_rules": {}, "stakes": {}}
    assert page.request.post("/api/presets", data=preset).ok
    page.on("dialog", lambda dialog: dialog.accept())
    seat_players(page, {"Ada": "50", "Bo": "50", "Cy": "50"})
    page.get_by_text("House rules").click()
    page.get_by_label("Wild").select_option(index=1)
    page.get_by_label("Ante", exact=True).fill("2")
    page.get_by_label("Money").select_option("USD")
    page.get_by_label("Group").fill("Fridays")
    press(page, "Deal", "Leave unknown", "Min $2", "All fold", "Save")
    open_table(page)
    choose_game(page, "holdem")
    press(page, "Deal", "All fold", "Next hand: Iron Cross", "Leave unknown", "Min $2", "All fold")
    press(page, "Rebuy, join or leave", "Small Omaha")
    expect(page.get_by_label("Money")).to_have_value("USD")
    seat_menu(page, 1, "Take chips off")
    page.get_by_label("Player 1: takes off").fill("10")
    seat_menu(page, 2, "Leave, and cash out")
    press(page, "Deal", "Fold", "Rebuy, join or leave", "Bo is back")
    page.get_by_label("Player 2: buy-in").fill("20")
    press(page, "Deal")

    [night] = stored.load_all(database)
    assert (str(night.date), night.currency) == ("2026-03-06", "USD")
    drafts = [entry.draft for entry in night.entries if entry.kind == stored.HAND]
    assert [draft["game"] for draft in drafts] == ["iron-cross", "holdem", "iron-cross", "omaha"]
    assert drafts[2]["house_rules"] == drafts[0]["house_rules"] != {}
    assert drafts[2]["stakes"] == drafts[0]["stakes"] == {"ante": "2"}
    accounts = [ledger.follow(night).accounts[player.id] for player in night.players]
    assert [(each.bought_in, each.cashed_out) for each in accounts] == [(50, 10), (70, 44), (50, 0)]

    def deal_new_night():
        expect(page.get_by_role("heading", name="A new night")).to_be_visible()
        expect(page.locator(".record-stack")).to_have_count(0)
        page.get_by_label("Player 1: buy-in").fill("30")
        page.get_by_label("Player 2: buy-in").click()
        page.keyboard.type("45")
        for number, bought in enumerate(("30", "45", "30"), 1):
            expect(page.get_by_label(f"Player {number}: buy-in")).to_have_value(bought)
        press(page, "Deal")
        expect(page.locator(".record-title")).to_contain_text("Hand 1Pot-Limit Omaha")

    open_table(page)
    press(page, "Start a new night")
    deal_new_night()
    press(page, "All fold", "Save")
    page.evaluate("later => window.now += later", timedelta(days=7).total_seconds() * 1000)
    deal_new_night()
    nights = stored.load_all(database)
    assert [str(each.date) for each in nights] == ["2026-03-13", "2026-03-06", "2026-03-06"]
    assert {(each.group, each.currency) for each in nights} == {("Fridays", "USD")}
    assert latest_nets(database) == {"Ada": 0, "Bo": 0, "Cy": 0}


def test_nine_players_a_dropped_connection_and_a_second_phone(unchecked_page, database, hard_to_read):
    page, said = unchecked_page, unchecked_page.locator(".record-said")
    names = ["Ada", "Bo", "Cy", "Dimitri", "Eleanor", "Fatima", "Gus", "Hannah", "Ivo"]
    seat_players(page, dict.fromkeys(names, "200"))
    choose_game(page, "holdem")
    page.get_by_label("Player 9 deals").check()
    assert hard_to_read(page) == []
    press(page, "Deal")
    assert hard_to_read(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    # The server takes the fold, but its answer is lost, so the reloaded page sends it again.
    page.route("**/changes", lambda route: (route.fetch(), route.abort()))
    page.get_by_role("button", name="Fold", exact=True).click()
    expect(page.locator(".record-message")).to_contain_text("Your taps are kept")
    page.unroute_all(behavior="wait")
    page.reload()
    expect(said).to_contain_text("Dimitri to act")
    [night] = stored.load_all(database)
    assert night.live["actions"] == ["p3 f"]

    other = page.context.new_page()
    page.evaluate("localStorage.clear()")  # tabs share it, and phones do not
    other.goto("/record")
    other.get_by_role("link", name=f"Take over {night.name}").click()
    press(other, "Call 2")
    other.close()
    expect(page.locator(".record-message")).to_contain_text("Another phone has taken over")
    expect(said).to_contain_text("Eleanor to act")
    press(page, "Fold")
    expect(said).to_contain_text("Fatima to act")


def test_offline_the_pad_keeps_one_move_and_says_that_it_takes_no_more(unchecked_page, database):
    page, stall = unchecked_page, unchecked_page.locator(".record-stall")
    seat_players(page, dict.fromkeys(["Ada", "Bo", "Cy", "Di"], "50"))
    choose_game(page, "holdem")
    page.get_by_label("Player 4 deals").check()
    press(page, "Deal")
    page.route("**/api/record/**", lambda route: route.abort())
    page.get_by_role("button", name="Call 2", exact=True).click()
    expect(stall).to_be_visible()
    fold = page.get_by_role("button", name="Fold", exact=True)
    expect(fold).to_be_disabled()
    fold.dispatch_event("click")
    page.get_by_role("button", name="Table: game, stakes and players").click()
    expect(page.locator(".record-setup [type=submit]")).to_have_attribute("inert", "")
    page.get_by_role("button", name="Back").click()
    page.reload()
    expect(page.locator(".record-message")).to_contain_text("Your taps are kept")
    page.unroute_all()
    expect(page.locator(".record-said")).to_contain_text("Di to act")
    expect(page.locator(".record-message")).to_be_empty()
    press(page, "Fold")
    assert stored.load_all(database)[0].live["actions"] == ["p3 cc", "p4 f"]


def earlier_hand(hours_ago=0):
    """A finished first hand, as release 4ca8f6b wrote a draft."""
    seats = [
        {"name": name, "stack": "0", "bought": "40", "away": "", "cards": ""} for name in ("Ada", "Bo", "Cy")
    ]
    time = (datetime.now() - timedelta(hours=hours_ago)).isoformat(timespec="seconds")
    first = {"id": "first", "night": "Friday", "number": 1, "time": time, "zone": "UTC", "currency": ""}
    first |= {"game": "holdem", "limit": "no-limit", "stakes": {"small_blind": "1", "big_blind": "2"}}
    return first | {
        "house_rules": {},
        "players": seats,
        "button": 2,
        "actions": ["p3 f", "p1 f"],
        "named": [],
    }


def leave_in_browser(page, key="cardspeak.record", **state):
    state = {"draft": None, "setup": None, "saved": None, "history": [], "queue": []} | state
    page.context.pages[0].evaluate("kept => localStorage.setItem(...kept)", [key, json.dumps(state)])


def expect_column(page, label, *values):
    for number, value in enumerate(values, 1):
        expect(page.get_by_label(f"Player {number}: {label}")).to_have_value(value)


def test_a_half_filled_first_form_from_an_earlier_version_opens_whole(page):
    setup = earlier_hand() | {"actions": [], "currency": "EUR"}
    setup["players"][1] |= {"name": "", "bought": "25"}
    setup["players"][2] |= {"name": "", "bought": ""}
    leave_in_browser(page, setup=setup)
    page.goto("/record")
    expect_column(page, "name", "Ada", "", "")
    expect_column(page, "buy-in", "40", "25", "")
    expect(page.get_by_label("Player 3 deals")).to_be_checked()
    for label, value in {"Name of the night": "Friday", "Money": "EUR", "Big blind": "2"}.items():
        expect(page.get_by_label(label)).to_have_value(value)


def test_a_form_between_hands_from_an_earlier_version_opens_whole_the_next_day(page, database):
    first = earlier_hand(hours_ago=20)
    assert page.request.post("/api/record/hands", data={"draft": first}).ok
    asked = {"draft": first, "id": "second", "time": first["time"]}
    setup = page.request.post("/api/record/next", data=asked).json()["draft"]
    ada, bo, cy = setup["players"]
    di = {"name": "Di", "stack": "0", "bought": "30", "away": "", "cards": ""}
    setup["players"] = [ada | {"name": "Adah", "bought": "15"}, cy | {"bought": "-5"}, di, bo]
    leave_in_browser(page, draft=first, setup=setup)
    page.goto("/record")
    press(page, "Go on with Friday")
    expect_column(page, "name", "Adah", "Cy", "Di", "Bo")
    press(page, "Deal")
    expect_stacks(page, "54", "35", "30", "41")
    assert latest_nets(database) == {"Adah": -1, "Bo": 1, "Cy": 0, "Di": 0}


def test_a_form_that_an_earlier_version_had_open_during_a_hand_opens_whole(page):
    draft = earlier_hand() | {"actions": ["p3 f"]}
    ada, *others = draft["players"]
    leave_in_browser(page, draft=draft, setup=draft | {"players": [ada | {"bought": "55"}, *others]})
    page.goto("/record")
    expect_column(page, "buy-in", "15", "", "")
    press(page, "Apply", "Fold", "Next hand")
    expect_stacks(page, "54", "41", "40")


def test_a_correction_from_an_earlier_version_opens_whole(page, database):
    first = earlier_hand()
    assert page.request.post("/api/record/hands", data={"draft": first}).ok
    draft = page.request.get("/api/record/hands/1").json()["draft"] | {"actions": ["p3 cbr 6"]}
    draft["players"] = [{key: each[key] for key in first["players"][0]} for each in draft["players"]]
    draft["players"][0] |= {"name": "Adah", "bought": "60"}
    leave_in_browser(page, "cardspeak.record.1", draft=draft, queue=[{"do": "fold"}])
    page.goto("/record?edit=1")
    expect(page.locator(".record-said")).to_contain_text("Bo to act")
    expect(page.locator("#recorder")).to_have_attribute("aria-busy", "false")
    page.reload()
    press(page, "Fold", "Save changes")
    expect(page.get_by_role("button", name="Saved")).to_be_visible()
    assert latest_nets(database) == {"Adah": -1, "Bo": -2, "Cy": 3}
    assert database.value("SELECT stack FROM seats WHERE player = 'Adah'") == 60

    setup = draft | {"actions": ["p3 f", "p1 f"], "stakes": {"small_blind": "2", "big_blind": "4"}}
    leave_in_browser(page, "cardspeak.record.1", draft=draft, setup=setup)
    page.reload()
    expect(page.get_by_label("Big blind")).to_have_value("4")
    press(page, "Apply", "Save changes")
    assert latest_nets(database) == {"Adah": -2, "Bo": 2, "Cy": 0}


def test_a_game_that_an_earlier_version_left_in_the_browser_goes_on(page, database):
    first = earlier_hand()
    assert page.request.post("/api/record/hands", data={"draft": first}).ok
    asked = {"draft": first, "id": "second", "time": first["time"]}
    second = page.request.post("/api/record/next", data=asked).json()["draft"] | {"actions": ["p3 f"]}
    second["players"][0]["bought"] = "15"
    leave_in_browser(page, draft=second, queue=[{"do": "fold"}])
    page.goto("/record")
    press(page, "Next hand")
    expect(page.locator(".record-title")).to_contain_text("Hand 3")
    expect_stacks(page, "54", "40", "41")
    assert latest_nets(database) == {"Ada": -1, "Bo": 0, "Cy": 1}

    press(page, "Result only")
    page.get_by_label("Each put in").fill("5")
    press(page, "Bo won", "Save")
    expect(page.locator(".record-title")).to_contain_text("Hand 4")
    expect_stacks(page, "49", "50", "36")
