"""However a log is damaged, each piece of it gets a verdict: nothing raises."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from damage import damage, verdicts
from rounds import rounds

from ingest.files.sources import find_sources
from ingest.formats.registry import FORMATS, LOG_FORMATS
from ingest.split.splitting import split_source
from ingest.writers.phh import phh_text
from ingest.writers.pokerstars import pokerstars_text
from replay.engine.referee import judge
from replay.rules.games import GAMES, LIMITS
from replay.simulator.at_random import random_hand
from replay.simulator.dealer import Stakes

DATA = Path(__file__).parents[2] / "data"
EXAMPLES = sorted((Path(__file__).parent / "formats" / "examples").iterdir())


def example_hands():
    sources = find_sources([DATA / "legal", DATA / "faulty"])
    return [piece.text for source in sources for piece in split_source(source)]


def simulated_hands(write, chance):
    texts = []
    for game in GAMES.values():
        for limit in LIMITS:
            hand = random_hand(Stakes(game, limit), chance)
            hand.number, hand.table, hand.time = "7", "Simulated", "2026-03-01 20:05:09"
            with suppress(ValueError):  # the format cannot hold this hand
                texts.append(write(judge(hand, record=True)))
    return texts


HANDS = {
    "examples": lambda chance: example_hands(),
    "simulated PHH": lambda chance: simulated_hands(phh_text, chance),
    "simulated PokerStars": lambda chance: simulated_hands(pokerstars_text, chance),
}


@pytest.mark.parametrize("kind", HANDS)
def test_a_damaged_hand_gets_a_verdict(kind):
    chance = Random(kind)
    texts = HANDS[kind](chance)
    seen = Counter()
    for _ in range(rounds(600)):
        seen.update(verdicts(damage(chance.choice(texts), chance.choice(texts), chance)))
    assert {"valid", "invalid", "unreadable"} <= set(seen)


def test_every_format_has_an_example():
    assert {path.stem for path in EXAMPLES} | {"phh", "pokerstars"} == set(FORMATS)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_a_damaged_file_of_each_format_gets_verdicts(path):
    chance = Random(path.stem)
    text = path.read_text(encoding="utf-8")
    assert set(verdicts(text)) == {"valid"}
    seen = Counter()
    for _ in range(150):
        seen.update(verdicts(damage(text, text, chance)))
    assert {"valid", "unreadable"} <= set(seen)


def test_rooms_may_be_mixed_in_one_file():
    keys = {each.key for each in LOG_FORMATS}
    texts = [path.read_text(encoding="utf-8") for path in EXAMPLES if path.stem in keys]
    assert verdicts("\n".join(texts)) == [verdict for text in texts for verdict in verdicts(text)]


@pytest.mark.parametrize(("rake", "verdict"), [(2, "valid"), (3, "invalid")])
def test_the_rake_cannot_exceed_the_pot_even_with_no_payouts(rake, verdict):
    text = f"""
        variant = "NT"
        antes = [0, 0]
        blinds_or_straddles = [1, 2]
        min_bet = 2
        starting_stacks = [50, 50]
        actions = ["d dh p1 ????", "d dh p2 ????", "p2 f"]
        _rake = {rake}
    """
    assert verdicts(text) == [verdict]
