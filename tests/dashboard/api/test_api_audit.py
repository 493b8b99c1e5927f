from sittings import stars_log, store


def test_the_audit_gives_its_warnings_and_what_it_did_not_test(api, database):
    store(database, stars_log(changes={4: {"Bo": -7}}))
    answer = api.get("/audit")
    (warning,) = [each for each in answer["warnings"] if each["table_name"] == "Example"]
    assert (warning["kind"], warning["amount"]) == ("stack-change", "-7")
    assert api.get(f"/hands/{warning['hand_id']}")["hand_number"] == warning["hand_number"]
    assert answer["hands"] > answer["stacks_compared"] > answer["buttons_followed"] > 0
    assert "maybe-missing" in {each["reason"] for each in answer["untested"]}
    assert "the rake" in answer["never_tested"]
