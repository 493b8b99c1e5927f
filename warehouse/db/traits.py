"""The traits of formats and rooms as SQL, over a hand's `format` and `room`."""

from replay.record.traits import FORMATS, ROOMS, Traits


def format_has(trait: str) -> str:
    return _among("format", FORMATS, trait)


def room_has(trait: str) -> str:
    return _among("room", ROOMS, trait)


def from_number(group: int) -> str:
    """The table's id (1) or the count at that table (2) in `hand_number`. NULL where it holds neither."""
    cases = [
        f"WHEN {column} = '{name}' THEN regexp_extract(hand_number, '{traits.numbering}', {group})"
        for column, table in (("room", ROOMS), ("format", FORMATS))
        for name, traits in table.items()
        if traits.numbering
    ]
    return f"CASE {' '.join(cases)} END"


def table_or_pool() -> str:
    """What a player counts as one table: a hand's table or, at fast-fold, its pool and stakes."""
    cases = [
        f"""WHEN room = '{room}' AND regexp_matches(table_name, '{traits.pool}')
            THEN concat(regexp_extract(table_name, '{traits.pool}', 1), ' ', bb_unit)"""
        for room, traits in ROOMS.items()
        if traits.pool
    ]
    return f"(room, CASE {' '.join(cases)} ELSE table_name END)"


def in_pool() -> str:
    """Whether a hand's table is one of a fast-fold pool whose tables are named anew for each hand."""
    return " OR ".join(
        f"(room = '{room}' AND regexp_matches(table_name, '{traits.pool}'))"
        for room, traits in ROOMS.items()
        if traits.pool
    )


def _among(column: str, table: dict[str, Traits], trait: str) -> str:
    names = ", ".join(f"'{name}'" for name, traits in table.items() if getattr(traits, trait))
    return f"{column} IN ({names})"
