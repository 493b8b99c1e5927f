import json

import pytest
from plotly.io.json import to_json_plotly
from sittings import pokernow_log, stars_log, store
from typer.testing import CliRunner

from cardspeak.cli import build_app
from dashboard.routing import page_body
from warehouse.audit.warnings import audit


def warnings(database, text):
    """Each one's kind, its two hands by their order in the log, and its amount."""
    store(database, text)
    ids = [row[0] for row in database.rows("SELECT hand_id FROM hands ORDER BY played_at")]
    place = {hand_id: at for at, hand_id in enumerate(ids, 1)}
    rows = audit(database).select("kind", "previous_hand_id", "hand_id", "amount").rows()
    return sorted((kind, place.get(before), place[after], amount) for kind, before, after, amount in rows)


EDIT = "The admin updated the player Bo stack from 100 to 150."
CENTS = "The admin updated the player Bo stack from 1.00 to 100."
STRANGERS = {n: {"Bo": f"Bea{n}", "Cy": f"Cal{n}"} for n in range(1, 7)}
QUIET = {
    "pokernow": pokernow_log(),
    "a logged edit": pokernow_log(changes={4: {"Bo": 50}}, said={4: EDIT}),
    "cents switched on": pokernow_log(said={1: CENTS}),
    "a cash-out": pokernow_log(said={7: "The player Bo quits the game with a stack of 100."}),
    "a log that starts late": pokernow_log(without=[1, 2]),
    "pokerstars": stars_log(),
    "top-ups": stars_log(changes={2: {"Ada": 1}, 4: {"Bo": 100}}),
    "a fast-fold table": stars_log(changes={3: {"Ada": -30}}, names=STRANGERS),
    "an absence": stars_log(9, changes={4: {"Bo": -30}}, names={4: {"Bo": "Di"}}),
    "a rebuy": stars_log(changes={3: {"Bo": 100}}, tournament=True),
    "add-ons": stars_log(changes={3: {"Bo": 250, "Cy": 250}}, tournament=True),
    "a table move": stars_log(tournament=True, tables={3: "Other"}),
}


@pytest.mark.parametrize("case", QUIET)
def test_what_has_an_explanation_is_passed_over(database, case):
    assert warnings(database, QUIET[case]) == []


FOUND = {
    "raised in a ledger": (
        pokernow_log(changes={4: {"Bo": 50}}),
        [("ledger-sum", 1, 6, 50), ("stack-change", 3, 4, 50)],
    ),
    "passed between players": (
        pokernow_log(changes={4: {"Bo": -5, "Cy": 5}}),
        [("stack-change", 3, 4, -5), ("stack-change", 3, 4, 5)],
    ),
    "more than the edit": (
        pokernow_log(changes={4: {"Bo": 60}}, said={4: EDIT}),
        [("ledger-sum", 1, 6, 10), ("stack-change", 3, 4, 10)],
    ),
    "too large a cash-out": (
        pokernow_log(said={7: "The player Bo quits the game with a stack of 130."}),
        [("ledger-sum", 1, 6, 30)],
    ),
    "a skipped number": (pokernow_log(without=[3, 4]), [("missing-hands", 2, 3, None)]),
    "lowered": (stars_log(changes={4: {"Bo": -7}}), [("stack-change", 3, 4, -7)]),
    "lowered beside a top-up": (
        stars_log(changes={4: {"Bo": -7, "Cy": 100}}),
        [("stack-change", 3, 4, -7)],
    ),
    "raised past the buy-in": (stars_log(changes={4: {"Bo": 150}}), [("stack-change", 3, 4, 150)]),
    "raised in a tournament": (
        stars_log(changes={4: {"Bo": 35}}, tournament=True),
        [("stack-change", 3, 4, 35)],
    ),
    "shown by stacks": (stars_log(without=[3]), [("missing-hands", 2, 3, None)]),
}


@pytest.mark.parametrize("case", FOUND)
def test_a_planted_change_is_found(database, case):
    text, expected = FOUND[case]
    assert warnings(database, text) == expected


def test_only_the_hands_asked_about(database):
    store(database, stars_log(changes={4: {"Bo": -7}}))
    [(later, earlier)] = audit(database).select("hand_id", "previous_hand_id").rows()
    assert [audit(database, ids).height for ids in ([later], [earlier], [])] == [1, 0, 0]


def test_the_command(database):
    store(database, stars_log(changes={4: {"Bo": -7}}))
    database.close()
    command = ["audit", "--db", str(database.path)]
    said = CliRunner().invoke(build_app(), command)
    assert said.exit_code == 0
    assert (
        "hand 9051 to 9068: stack-change: Bo ended a hand with $100 and began the next with $93"
        in said.stdout
    )
    untested = said.stdout.partition("\n\n")[2]
    assert "Of 6 hands, the stacks were compared with the hand before in 5" in untested
    assert "1 hand first at a table" in untested
    assert "cardspeak fairness" in untested
    as_json = CliRunner().invoke(build_app(), [*command, "--json"])
    assert as_json.stderr == untested
    [warning] = json.loads(as_json.stdout)
    assert (warning["player"], warning["amount"], warning["currency"]) == ("Bo", "-7", "USD")
    assert "#9068" in stars_log(changes={4: {"Bo": -7}}).splitlines()[warning["line"] - 1]
    assert said.stdout.startswith(f"{warning['source']}:{warning['line']}: ")


@pytest.mark.parametrize(
    ("text", "headline", "reason"),
    [
        (stars_log(), "It all adds up, as far as it was tested", "5 hands in cash games that log no buy-ins"),
        (stars_log(1), "no hand could be compared", "1 hand with no other hand at the table"),
        (stars_log(names=STRANGERS), "no hand could be compared", "6 hands at fast-fold tables"),
    ],
    ids=["tested", "one hand", "fast-fold"],
)
def test_finding_nothing_claims_no_more_than_was_tested(database, text, headline, reason):
    store(database, text)
    page = to_json_plotly(page_body(database, "/audit", {}))
    database.close()
    said = CliRunner().invoke(build_app(), ["audit", "--db", str(database.path)]).stdout
    assert reason in said
    for shown in (said, page):
        assert headline in shown
        assert reason.split(" ", 2)[2] in shown
        assert "does not test the deal, the rake or collusion" in shown
