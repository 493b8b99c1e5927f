"""The audit's one query. docs/reference/audit.md gives its rules in words.

It reads the frame `changed_ids(player_id, who)`, for ids that are one player.
"""

from warehouse.audit import button
from warehouse.audit.button import BB, BTN, BTN_SB, SB
from warehouse.db.traits import format_has, from_number, in_pool, room_has
from warehouse.derived.stale import VENUE
from warehouse.nights.stored import HAND_IDS

# Kinds of row that are no warning
TOP_UP = "top-up"
TALLY = "tally"  # `times` hands of a table, and the `reasons` why parts of them were not tested

# A sitting is one table's hands in order, up to a long break or a fresh count.
_SITTINGS = rf"""
placed AS (
    SELECT hand_id, room, tournament, currency, bb_unit, players, played_at, hand_number, line, format,
        is_sample, coalesce(rake, 0) + coalesce(fees, 0) AS raked, verdict = 'valid' AS valid, bomb_pot,
        {room_has("hosted")} AS hosted, {format_has("typed")} AS typed, {in_pool()} AS in_pool,
        {room_has("ledger")} OR {format_has("ledger")} AS keeps_ledger,
        hash(room, tournament, currency, is_sample, if(table_name = '', source, table_name),
            coalesce({from_number(1)}, '')) AS table_key,
        hosted OR {format_has("numbering")} AS said_to_count,
        try_cast(coalesce({from_number(2)}, regexp_extract(hand_number, '\d+$'))
            AS UBIGINT)::HUGEINT AS counter
    FROM chosen WHERE players > 0 AND NOT in_stored_night
), ordered AS (
    SELECT *, row_number() OVER (ORDER BY table_key, played_at, counter, line, hand_id)::INTEGER AS turn
    FROM placed
), stepped AS (
    SELECT *, lag(hand_id) OVER w AS previous_hand_id, counter - lag(counter) OVER w AS stride,
        played_at - lag(played_at) OVER w AS pause, lag(players) OVER w AS previous_players,
        lag(valid) OVER w AS after_valid, lag(bomb_pot) OVER w AS after_bomb_pot,
        previous_hand_id IS NULL OR coalesce(
            if(hosted, stride <= 0 AND pause > INTERVAL 1 HOUR, pause > INTERVAL 30 MINUTE), false) AS opens
    FROM ordered WINDOW w AS (PARTITION BY table_key ORDER BY turn)
), dealt AS MATERIALIZED (
    SELECT *, sum(opens::INTEGER) OVER (ORDER BY turn ROWS UNBOUNDED PRECEDING)::INTEGER AS sitting
    FROM stepped
)"""

# `who` follows a player through a logged change of id. An anonymous seat goes by its number.
_STACKS = """
entries AS MATERIALIZED (
    SELECT sitting, coalesce(who, player_id) AS who, turn + (NOT before_hand)::INTEGER AS takes_effect,
        (turn, entry_index) AS place, kind, stack, e.amount AS moved
    FROM ledger_entries e JOIN dealt USING (hand_id) LEFT JOIN same_ids USING (player_id)
    WHERE moved <> 0 OR kind = 'cash-out'
), seated AS (
    SELECT sitting, turn, hand_id, coalesce(who, player_id, -seat) AS who, player_id IS NULL AS anonymous,
        seat, player, stack, stack + net + coalesce(cash_out, 0) + if(tournament = '', coalesce(bounty, 0), 0)
            AS left_with, position_order, players, bb_unit
    FROM seats JOIN dealt USING (hand_id) LEFT JOIN same_ids USING (player_id)
), carried AS MATERIALIZED (
    SELECT *, lag(turn) OVER w AS last_turn, lag(hand_id) OVER w AS last_hand_id,
        lag(left_with) OVER w AS had, lag(seat) OVER w AS last_seat,
        lag(stack) OVER w = stack AS same_start, lead(turn) OVER w IS NULL AS is_last
    FROM seated WINDOW w AS (PARTITION BY sitting, who ORDER BY turn, seat)
), brought AS (
    SELECT c.turn, c.who, sum(moved) AS brought FROM carried c JOIN entries e USING (sitting, who)
    WHERE takes_effect > coalesce(last_turn, 0) AND takes_effect <= c.turn GROUP BY ALL
)"""

# Each hand's seats, added up. A stayer was dealt into the hand before too. FILTER would be slower than `if`.
_TURNS = f"""
lineups AS MATERIALIZED (
    SELECT turn, bool_or(anonymous) AS has_anonymous,
        count(came_from) AS stayers, count(if(had > 0, came_from, NULL)) AS survivors,
        max(if(position_order IN ({BTN}, {BTN_SB}), seat, NULL)) AS on_button,
        max(if(position_order IN ({SB}, {BTN_SB}), seat, NULL)) AS small_seat,
        max(if(position_order = {BB}, seat, NULL)) AS big_seat,
        max(if(position_order IN ({SB}, {BTN_SB}), came_from, NULL)) AS small_came_from,
        max(if(position_order = if(players = 2, {BB}, {BTN}), came_from, NULL)) AS other_came_from,
        bool_or(CASE WHEN differs THEN NOT (stack > had AND (had = 0 OR stack % (10 * bb_unit) = 0)) END)
            AS stacks_moved,
        count(if(known AND seat = last_seat, 1, NULL)) AS in_same_seat,
        count(nullif(known, false)) AS known_again, min(shift) = max(shift) AS same_shift,
        count(if(known AND same_start AND differs, 1, NULL)) AS restarted,
        count(if(known AND (NOT same_start OR differs), 1, NULL)) AS telling
    FROM (
        SELECT *, if(last_turn = turn - 1, last_seat, NULL) AS came_from,
            came_from IS NOT NULL AND stack <> had AS differs,
            came_from IS NOT NULL AND NOT (anonymous AND differs IS NOT FALSE) AS known,
            (seat - came_from + players) % players AS shift
        FROM carried
    ) GROUP BY turn
), turns AS MATERIALIZED (
    SELECT d.*, l.* EXCLUDE (turn), coalesce(l.on_button, l.big_seat) AS button_seat,
        coalesce(p.on_button, p.big_seat) AS last_button_seat,
        p.small_seat AS last_small_seat, p.big_seat AS last_big_seat,
        if(typed OR (l.same_shift AND l.stayers = players), l.known_again, l.in_same_seat) AS kept
    FROM dealt d JOIN lineups l USING (turn) LEFT JOIN lineups p ON p.turn = d.turn - 1
)"""

# What a sitting's own hands show about its room. At a fast-fold table the players are new in each hand.
# A seat is `kept` if its player has the same number again, or the log numbers seats from the button.
_HABITS = """
habits AS MATERIALIZED (
    SELECT sitting, counted, bought_in OR has_ledger AS logs_buy_ins,
        bought_in AND opening = 1 AS whole_ledger,
        NOT (logs_buy_ins OR hosted) AND kept < 0.7 * chairs AS fast_fold,
        NOT (logs_buy_ins OR hosted) AND pairs >= 2 AND restarts >= 0.9 AS resets,
        logs_buy_ins OR hosted OR NOT (fast_fold OR resets) AS steady, pairs
    FROM (
        SELECT sitting, bool_or(hosted) AS hosted, count(*) - 1 AS pairs, arg_min(counter, turn) AS opening,
            sum(least(players, previous_players)) FILTER (NOT opens) AS chairs,
            sitting IN (SELECT sitting FROM entries WHERE kind = 'buy-in') AS bought_in,
            bool_or(keeps_ledger) AS has_ledger,
            bool_or(said_to_count) OR (pairs >= 5 AND count(*) FILTER (stride = 1) >= 0.8 * pairs) AS counted,
            sum(kept) AS kept, sum(restarted) / greatest(sum(telling), 1) AS restarts
        FROM turns GROUP BY sitting
    )
), gaps AS MATERIALIZED (
    SELECT sitting, turn, hand_id, previous_hand_id, stride - 1 AS skipped
    FROM dealt JOIN habits USING (sitting) WHERE counted AND steady AND NOT opens AND stride > 1
), paired AS (  -- with the reason why a hand cannot be compared with the one before
    SELECT *, CASE
        WHEN in_pool OR fast_fold THEN 'fast-fold'
        WHEN pairs = 0 THEN 'only-hand'
        WHEN opens THEN 'first-hand'
        WHEN NOT (valid AND after_valid) THEN 'not-valid'
        WHEN counted AND stride > 1 THEN 'after-gap'
    END AS unpaired
    FROM turns JOIN habits USING (sitting)
)"""

# Without a ledger, someone who missed a hand may have left and bought in again.
_CHANGES = f"""
moved AS MATERIALIZED (
    SELECT c.*, coalesce(b.brought, 0) AS brought,
        if(last_turn IS NULL, 0, had) + coalesce(b.brought, 0) AS expected, stack - expected AS change
    FROM carried c LEFT JOIN brought b USING (turn, who) WHERE change <> 0
), changes AS MATERIALIZED (
    SELECT c.*, logs_buy_ins, counted, table_key, is_sample, room, tournament, currency
    FROM moved c JOIN habits USING (sitting) JOIN dealt USING (sitting, turn)
    WHERE steady
        AND (last_turn = turn - 1 OR (tournament = '' AND if(last_turn IS NULL, whole_ledger, logs_buy_ins)))
        AND NOT EXISTS (
            FROM gaps g WHERE g.sitting = c.sitting AND g.turn > coalesce(last_turn, 0) AND g.turn <= c.turn)
), unseen AS MATERIALIZED (  -- chips moved between players; a rise to a round stack is only a top-up
    SELECT turn, hand_id, any_value(last_hand_id) AS previous_hand_id,
        list(struct_pack(player, change)) AS changed
    FROM changes WHERE NOT counted AND last_turn = turn - 1 GROUP BY turn, hand_id
    HAVING min(change) < 0 AND (count(*) FILTER (change < 0 OR stack % (10 * bb_unit) <> 0) >= 2
        OR list_bool_or([-rise / min(change) BETWEEN 0.85 AND 1 FOR rise IN list(change)]))
), top_ups AS MATERIALIZED (
    SELECT table_key, is_sample, room, currency, bb_unit, stack, count(*) AS times, min(hand_id) AS hand_id
    FROM changes WHERE change > 0 AND stack > 100 * bb_unit GROUP BY ALL
), ceilings AS (  -- a table's own top-ups excuse most; `unexcused` weighs those of the whole room
    SELECT table_key, bb_unit, max(stack) AS ceiling FROM top_ups WHERE times > 1 GROUP BY ALL
), rebuys AS (  -- a tournament sells chips in lots of one size
    SELECT room, tournament, change FROM changes WHERE tournament <> '' AND change > 0
    GROUP BY ALL HAVING count(*) > 1
    UNION
    SELECT room, tournament, stack * unnest([1, 2]) FROM (
        SELECT room, tournament, stack FROM carried JOIN dealt USING (sitting, turn)
        WHERE tournament <> '' AND opens GROUP BY room, tournament, turn, stack HAVING count(*) > 1)
), unexplained AS (
    FROM changes c ANTI JOIN unseen USING (turn)
    ANTI JOIN rebuys r ON NOT logs_buy_ins
        AND (r.room, r.tournament, r.change) = (c.room, c.tournament, c.change)
    LEFT JOIN ceilings USING (table_key, bb_unit)
    WHERE NOT anonymous AND (change < 0 OR logs_buy_ins OR (expected > 0 AND (
        tournament <> '' OR (NOT {room_has("free_top_ups")} AND stack > greatest(ceiling, 100 * bb_unit)))))
)"""

# A ledger is whole only from the table's first hand. A cash-out that gives a stack closes the account.
_LEDGERS = """
accounts AS (
    SELECT sitting, who, coalesce(any_value(coalesce(left_with, c.stack)), 0)
            + coalesce(sum(moved) FILTER (takes_effect > coalesce(turn, 0)), 0) AS balance,
        coalesce(arg_max(kind = 'cash-out' AND e.stack IS NOT DISTINCT FROM 0, place)
            FILTER (takes_effect > coalesce(turn, 0)), false) AS closed,
        coalesce(sum(moved) FILTER (moved > 0), 0) AS paid_in,
        coalesce(-sum(moved) FILTER (moved < 0), 0) AS paid_out
    FROM (FROM carried SEMI JOIN entries USING (sitting) WHERE is_last) c
    FULL JOIN entries e USING (sitting, who) GROUP BY sitting, who
), ledgers AS (
    SELECT *, paid_out + held + raked - paid_in AS excess FROM (
        SELECT sitting, sum(paid_in) AS paid_in, sum(paid_out) AS paid_out,
            sum(if(closed, 0, balance)) AS held
        FROM accounts GROUP BY sitting
    ) JOIN (
        SELECT sitting, sum(raked) AS raked,
            arg_min(hand_id, turn) AS first_id, arg_max(hand_id, turn) AS last_id
        FROM dealt WHERE tournament = '' GROUP BY sitting
    ) USING (sitting) JOIN habits USING (sitting)
    WHERE whole_ledger AND excess <> 0
)"""

# A player who was moved to another table and back did not see the hands between.
_MOVES = """
returns AS (
    SELECT hand_id FROM carried JOIN (
        FROM dealt WHERE tournament <> '' AND tournament IN (
            SELECT tournament FROM dealt WHERE turn IN (SELECT turn FROM gaps UNION SELECT turn FROM unseen))
    ) USING (hand_id, turn) WHERE NOT anonymous
    QUALIFY last_turn = turn - 1
        AND lag(hand_id) OVER (PARTITION BY room, tournament, who ORDER BY played_at, turn) <> last_hand_id
)"""

# Every hand is in one tally. warehouse/audit/coverage.py explains the reasons.
_TALLIES = """
tallies AS (
    SELECT min(hand_id) AS hand_id, count(*) AS times, concat_ws(' ', unpaired, stacks, buttons) AS reasons
    FROM (
        SELECT hand_id, table_key, unpaired,
            CASE WHEN unpaired IS NOT NULL THEN NULL WHEN resets THEN 'reset-stacks'
                WHEN has_anonymous THEN 'anonymous'
                WHEN tournament = '' AND NOT logs_buy_ins THEN 'no-ledger' END AS stacks,
            CASE WHEN unpaired IS NOT NULL THEN NULL WHEN reseated THEN 'reseated' ELSE unfollowed END
                AS buttons
        FROM followed LEFT JOIN unusual USING (turn)
    ) GROUP BY table_key, unpaired, stacks, buttons
    UNION ALL
    SELECT min(hand_id), count(*), if(in_stored_night, 'stored-night', 'unreadable')
    FROM chosen WHERE players = 0 OR in_stored_night
    GROUP BY room, tournament, table_name, is_sample, in_stored_night
)"""

_FOUND = f"""
same_ids AS MATERIALIZED (FROM changed_ids),
{_SITTINGS}, {_STACKS}, {_TURNS}, {_HABITS}, {_CHANGES}, {_LEDGERS}, {_MOVES},
{button.FOLLOWING}, {_TALLIES}, warnings AS (
    SELECT 'stack-change' AS kind, hand_id, last_hand_id AS previous_hand_id,
        player, had, brought, stack, change AS amount, logs_buy_ins,
        change > 0 AND NOT logs_buy_ins AND tournament = '' AS may_be_top_up
    FROM unexplained
    UNION ALL BY NAME
    SELECT 'missing-hands' AS kind, * FROM (
        SELECT hand_id, previous_hand_id, skipped::BIGINT AS skipped FROM gaps WHERE skipped < 1e9
        UNION ALL BY NAME
        SELECT hand_id, previous_hand_id, changed FROM unseen
    ) ANTI JOIN returns USING (hand_id)
    UNION ALL BY NAME
    SELECT 'ledger-sum' AS kind, last_id AS hand_id, nullif(first_id, last_id) AS previous_hand_id,
        paid_in, paid_out, held, raked, excess AS amount
    FROM ledgers
    UNION ALL BY NAME
    SELECT '{TOP_UP}' AS kind, hand_id, stack, times FROM top_ups
    UNION ALL BY NAME ({button.WARNINGS})
    UNION ALL BY NAME
    SELECT '{TALLY}' AS kind, * FROM tallies
)
SELECT w.*, {VENUE} AS venue, h.is_sample, h.room, h.table_name, h.currency, h.bb_unit, h.played_at,
    h.hand_number, h.source, h.format, p.hand_number AS previous_hand_number
FROM warnings w JOIN hands h USING (hand_id) LEFT JOIN (
    SELECT hand_id, hand_number FROM hands WHERE hand_id IN (SELECT previous_hand_id FROM warnings)
) p ON p.hand_id = w.previous_hand_id"""

LATEST_FIRST = "played_at DESC NULLS LAST, hand_id DESC, kind, player"


def found(where: str) -> str:
    """A query for the possible warnings, top-ups and tallies of these `hands h`. Give it whole venues.

    A stored night's hands are passed over, since their stacks follow from its ledger.
    """
    chosen = f"SELECT *, hand_id IN ({HAND_IDS}) AS in_stored_night FROM hands h WHERE {where}"
    return f"WITH chosen AS NOT MATERIALIZED ({chosen}), {_FOUND}"


def unexcused(rows: str) -> str:
    """`FROM ... WHERE ...`: those warnings of a table made by `found` that no top-up elsewhere excuses.

    A room lets players top up to the highest stack that two of its top-ups reach.
    """
    return f"""FROM {rows} LEFT JOIN (
        SELECT is_sample, room, currency, bb_unit, max(stack) AS ceiling FROM (
            SELECT is_sample, room, currency, bb_unit, stack FROM {rows} WHERE kind = '{TOP_UP}'
            GROUP BY ALL HAVING sum(times) > 1
        ) GROUP BY ALL
    ) USING (is_sample, room, currency, bb_unit)
    WHERE kind NOT IN ('{TOP_UP}', '{TALLY}') AND (may_be_top_up AND stack <= ceiling) IS NOT TRUE"""
