"""A table is written as its hands: the players in seat order, `*` after the button, `!` after a post.

A `-` is an empty chair, and a `_` is one that has the dead button or owes the dead small blind.
"""

import shutil
from datetime import datetime, timedelta

import pytest

from ingest.files.sources import text_source
from service.imports.importing import import_sources
from warehouse.audit.coverage import coverage
from warehouse.audit.warnings import audit
from warehouse.db.database import Database
from warehouse.derived.refreshing import refresh


def walks(table, reset=False):
    """Each hand's chairs, button, players from its left, blinds, posters and stacks. The big blind wins."""
    stacks = {}
    for hand in table.split(", "):
        chairs = [word.strip("*!") for word in hand.split()]
        button = next(at for at, word in enumerate(hand.split()) if "*" in word)
        order = [name for name in chairs[button + 1 :] + chairs[: button + 1] if name != "-"]
        players = [name for name in order if name != "_"]
        small, big = players[::-1] if len(players) == 2 else order[:2]
        posters = [word.strip("*!") for word in hand.split() if "!" in word]
        stacks = dict.fromkeys(players, 100) | ({} if reset else stacks)
        yield chairs, button, players, small, big, posters, dict(stacks)
        paid = dict.fromkeys(posters, 2) | ({} if small == "_" else {small: 1})
        for name, chips in paid.items():
            stacks[name] -= chips
            stacks[big] += chips


def stars(table, without=(), minutes=1):
    hands = []
    for at, (chairs, button, players, small, big, posters, stacks) in enumerate(walks(table), 1):
        when = datetime(2025, 3, 1, 20) + timedelta(minutes=minutes * at)
        after_big = players.index(big) + 1
        most = 2 if posters else int(small != "_")
        pot = most + 2 * len(posters) + (small != "_")
        lines = [
            f"PokerStars Hand #{9000 + 17 * at}: Hold'em No Limit ($1/$2 USD) - {when:%Y/%m/%d %H:%M:%S} ET",
            f"Table 'Example' 9-max Seat #{button + 1} is the button",
            *(f"Seat {n}: {x} (${stacks[x]} in chips)" for n, x in enumerate(chairs, 1) if x in players),
            *([] if small == "_" else [f"{small}: posts small blind $1"]),
            *(f"{name}: posts big blind $2" for name in [big, *posters]),
            "*** HOLE CARDS ***",
            *(f"{name}: folds" for name in players[after_big:] + players[: after_big - 1]),
            *([f"Uncalled bet (${2 - most}) returned to {big}"] if most < 2 else []),
            f"{big} collected ${pot} from pot\n*** SUMMARY ***\nTotal pot ${pot} | Rake $0",
        ]
        hands += [] if at in without else ["\n".join(lines)]
    return "\n\n\n".join(hands) + "\n"


def phh(table, reset=False, named=True):
    """With no seat numbers, so that the small blind is always the first player."""
    hands = []
    for at, (_, _, players, _, _, _, stacks) in enumerate(walks(table, reset), 1):
        count = len(players)
        folds = [f"p{n} f" for n in ([2] if count == 2 else [*range(3, count + 1), 1])]
        hands.append(
            f"""[{at}]\nvariant = "NT"\ntable = "Example"\nhand = {at}\nantes = {[0] * count}\nmin_bet = 2
            blinds_or_straddles = {[1, 2] + [0] * (count - 2)}
            starting_stacks = {[stacks[name] for name in players]}
            actions = {[f"d dh p{n + 1} ????" for n in range(count)] + folds}
            """
            + (f"players = {players}\n" if named else "")
        )
    return "\n".join(hands)


def iron_cross(table):
    """Antes alone. The first to act bets, and takes them."""
    hands, stacks = [], {}
    for at, (_, _, players, *_) in enumerate(walks(table), 1):
        stacks = dict.fromkeys(players, 100) | stacks
        deals = [f"d dh p{n + 1} ??????????" for n in range(len(players))]
        folds = [f"p{n + 1} f" for n in range(1, len(players))]
        hands.append(
            f"""[{at}]\nvariant = "PIC"\ntable = "Example"\nhand = {at}
            antes = {[1] * len(players)}\nmin_bet = 1
            players = {players}\nstarting_stacks = {[stacks[name] for name in players]}
            actions = {[*deals, "d db Ah", "p1 cbr 1", *folds]}\n"""
        )
        for name in players:
            stacks[name] -= 1
            stacks[players[0]] += 1
    return "\n".join(hands)


def round_the_table(*buttons, players="ABCDE"):
    return ", ".join(
        " ".join(name + "*" * (name == button) for name in players) for button in "".join(buttons)
    )


SITS_OUT = "A B C D E*, A* B - D E, A B* - D E, A B C D* E, "
POSTS = SITS_OUT.replace("A B C D* E", "A B C! D* E")
ENDS = "A B C D E*"

# Each with the number of hands whose button is followed
HONEST = {
    "two rounds": (stars(round_the_table("ABCDEABCDE")), 9),
    "PHH": (phh(round_the_table("ABCDEA")), 5),
    "stacks that are reset": (phh(round_the_table("ABCDEA"), reset=True), 5),
    "no names": (phh(round_the_table("ABAB", players="AB"), reset=True, named=False), 0),
    "antes alone": (iron_cross(round_the_table("ABCDEA")), 5),
    "a dead button": (stars("A* B C D E, A _* C D E, A - C* D E"), 2),
    "a dead small blind": (stars("A* B C D E, A B* _ D E, A B _* D E, A B - D* E"), 3),
    "a moving button": (stars("A* B C D E, A - C* D E, A - C D* E"), 2),
    "a newcomer on the button": (stars("A* - C D E, A B* C D E, A B C* D E"), 2),
    "a newcomer who waits": (stars("A* B C - E, A B* C D E, A B C* D E"), 2),
    "heads-up and back": (stars("A* B C, - B C*, - B* C, A B* C, A B C*"), 2),
    "a change of seats": (stars("A* B C D E, A* B D C E, A B* D C E"), 1),
    "a long pause heads-up": (stars(round_the_table("AA", players="AB"), minutes=6), 0),
    "sitting out twice": (stars(SITS_OUT * 2 + ENDS), 8),
    "sitting out and posting": (stars(POSTS * 5 + ENDS), 20),
}


PLANTED = round_the_table("ABBCEABA", "AAA")
EVERY_FAULT = {"text": stars(PLANTED), "carried": phh(PLANTED), "reset": phh(PLANTED, reset=True)}
A_HAND_MISSING = stars(round_the_table("ABCDE"), without=[3])
FAULTY = {
    "stuck heads-up": (stars(round_the_table("ABBA", players="AB")), [(3, "button-stayed")]),
    "heads-up in PHH": (phh(round_the_table("ABBA", players="AB")), [(3, "button-stayed")]),
    "antes": (iron_cross(round_the_table("ABBCE")), [(3, "button-stayed"), (5, "button-jumped")]),
    "a jump in every hand": (phh(round_the_table("ACEB")), [(at, "button-jumped") for at in (2, 3, 4)]),
    "stuck as a player leaves": (stars("A* B C D E, A* B C D -"), [(2, "big-blind-repeated")]),
    "a jump as a player leaves": (stars("A* B C D E, - B C* D E"), [(2, "big-blind-skipped")]),
    "the big blind alone stays": (stars("A* B - D E, A B* _ D E"), [(2, "big-blind-repeated")]),
    "always sitting out": (stars(SITS_OUT * 5 + ENDS), [(21, "big-blind-dodged")]),
}


@pytest.fixture(scope="module")
def audited(empty_file, tmp_path_factory):
    """For a case, each warning's later hand by its place, its kind and its message; and the coverage."""
    logs = {case: text for case, (text, _) in (HONEST | FAULTY).items()} | EVERY_FAULT
    logs["missing"] = A_HAND_MISSING
    sources = [
        text_source(case, text.replace("Example", case).replace("Hand #", f"Hand #{number}"))
        for number, (case, text) in enumerate(logs.items(), 1)
    ]
    with Database(shutil.copy(empty_file, tmp_path_factory.mktemp("button") / "hands.duckdb")) as database:
        totals = import_sources(database, sources, workers=1).totals
        assert totals.valid == totals.new == totals.hands
        refresh(database)
        found = audit(database)

        def of_case(case):
            ids = database.frame("SELECT hand_id FROM hands WHERE source = ? ORDER BY line", [case])
            places = {hand_id: place for place, hand_id in enumerate(ids["hand_id"], 1)}
            rows = found.filter(source=case).select("hand_id", "kind", "message").rows()
            tallies = "SELECT reasons, times FROM digest.tallies WHERE ends_with(venue, chr(31) || ?)"
            warnings = sorted((places[hand_id], kind, message) for hand_id, kind, message in rows)
            return warnings, coverage(database.rows(tallies, [case]))

        yield of_case


@pytest.mark.parametrize("case", HONEST)
def test_an_honest_table_gets_no_warning(audited, case):
    found, covered = audited(case)
    assert (found, covered.buttons_followed) == ([], HONEST[case][1])


def test_a_missing_hand_is_not_called_a_jump(audited):
    found, covered = audited("missing")
    assert [kind for _, kind, _ in found] == ["missing-hands"]
    assert ("maybe-missing", 1) in [(each.reason, each.hands) for each in covered.untested]


@pytest.mark.parametrize("case", EVERY_FAULT)
def test_a_button_that_stays_jumps_or_goes_back(audited, case):
    again = "The button stayed with A, so C paid the big blind twice running."
    assert audited(case)[0] == [
        (3, "button-stayed", "The button stayed with B, so D paid the big blind twice running."),
        (5, "button-jumped", "The button jumped from C to E, so A skipped the big blind."),
        (8, "button-backwards", "The button went back from B to A, so E, A and B skipped the big blind."),
        *((at, "button-stayed", again) for at in (9, 10, 11)),
    ]


@pytest.mark.parametrize("case", FAULTY)
def test_a_planted_fault_is_found(audited, case):
    assert [found[:2] for found in audited(case)[0]] == FAULTY[case][1]
