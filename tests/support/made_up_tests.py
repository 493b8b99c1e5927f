"""Families of tests of fair play whose results are given, for testing the report around them."""

from service.fairness.measurement import DEAL, Bar, Bars, Dots, Evidence, Listing, Measurement

HANDS = """SELECT room, list(hand_id ORDER BY hand_id) AS ids, min(player_id) AS player_id
    FROM tested JOIN (SELECT hand_id, min(player_id) AS player_id FROM seats GROUP BY ALL) USING (hand_id)
    GROUP BY room ORDER BY room"""


def family(p_value, kind=DEAL, meanwhile=lambda: None):
    """One test for each room, which names a player in every place that takes text."""

    def measure(inquiry):
        inquiry.progress("Counting", 0.5)
        rooms = inquiry.tested.frame(HANDS).rows()
        meanwhile()
        found = [_measured(kind, room, ids, inquiry.name(player), p_value) for room, ids, player in rooms]
        return found or [Measurement(f"a-{kind}", kind, f"A {kind}", None, 0, None, method="By counting.")]

    return measure


def _measured(kind, room, ids, name, p_value):
    bars = Bars("Times", (Bar(name, 9, 2.5, 0, 6), Bar("Others", 0, 0, 0, 0)))
    dots = Dots("Pot", "Rake", ((0, 0), (60, 3), (90, 3)), ((20, 1),), ((80, 9),))
    return Measurement(
        *(f"a-{kind}", kind, f"A {kind}", room, len(ids), p_value),
        method="By counting.",
        untested="It needs more hands." * (p_value is None),
        expected="Chance gives 2.5.",
        seen=f"{name} had 9.",
        concern=f"{name} had too many.",
        could_reveal=lambda level: f"It would show 12, at {level:g}.",
        picture=bars if kind == DEAL else dots,
        listing=Listing(("Player",), ((name,),)),
        hands=tuple(Evidence(each, f"{name} won.") for each in ids),
    )
