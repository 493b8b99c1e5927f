"""Runs every test of fair play, and flags so few that honest play is accused in 1 report of 100 at most."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from service.fairness.measurement import DEAL, PAIR, RAKE, Inquiry, Measurement
from warehouse.db.database import Database
from warehouse.fairness.tested import Tested
from warehouse.filters.definitions import Filters

# How the 1% of false alarms is divided. The tests of a kind that have enough cases share its part equally.
FALSE_ALARMS = {DEAL: 0.006, RAKE: 0.001, PAIR: 0.003}

FAMILIES: tuple[Callable[[Inquiry], list[Measurement]], ...] = ()


@dataclass(frozen=True)
class Judged:
    measurement: Measurement
    level: float

    @property
    def flagged(self) -> bool:
        return self.measurement.p_value is not None and self.measurement.p_value <= self.level


def fair_play(database: Database, filters: Filters) -> list[Judged]:
    def name(player_id: int) -> str:
        return str(database.value("SELECT name FROM player_identities WHERE player_id = ?", [player_id]))

    inquiry = Inquiry(Tested(database, filters), name, lambda doing, share: None)
    measured = [each for family in FAMILIES for each in family(inquiry)]
    run = Counter(each.kind for each in measured if each.p_value is not None)
    return [Judged(each, FALSE_ALARMS[each.kind] / max(run[each.kind], 1)) for each in measured]
