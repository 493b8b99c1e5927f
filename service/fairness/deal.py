"""The tests of the hole cards, the board and repeated deals, which share one pass over the hands."""

from service.fairness.board import Boards
from service.fairness.dealt_cards import DealtCards
from service.fairness.measurement import Inquiry, Measurement
from service.fairness.repeats import Repeats
from warehouse.fairness.deals import deals


def measure(inquiry: Inquiry) -> list[Measurement]:
    rooms: dict[str | None, tuple[DealtCards, Boards, Repeats]] = {}
    for batch in deals(inquiry.tested, lambda share: inquiry.progress("Counting the cards", share)):
        for tally in rooms.setdefault(batch.room, _tallies()):
            tally.add(batch)
    return [
        measurement
        for room, tallies in sorted((rooms or {None: _tallies()}).items())
        for tally in tallies
        for measurement in tally.measurements(inquiry, room)
    ]


def _tallies() -> tuple[DealtCards, Boards, Repeats]:
    return DealtCards(), Boards(), Repeats()
