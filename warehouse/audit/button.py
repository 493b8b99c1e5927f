"""The part of the audit's query that follows the button and the big blind. It reads the rest of `query.py`.

Seat numbers only give the order of the players within one hand, since some logs count them from the button.
"""

from replay.facts.counting import POSITIONS

STAYED = "button-stayed"
JUMPED = "button-jumped"
BACKWARDS = "button-backwards"
BLIND_SKIPPED = "big-blind-skipped"
BLIND_REPEATED = "big-blind-repeated"
BLIND_DODGED = "big-blind-dodged"
KINDS = (STAYED, JUMPED, BACKWARDS, BLIND_SKIPPED, BLIND_REPEATED, BLIND_DODGED)

BTN, BTN_SB, SB, BB = (POSITIONS.index(name) for name in ("BTN", "BTN/SB", "SB", "BB"))


def _clockwise(start: str, end: str) -> str:
    """Grows with the distance from one seat number round to another."""
    return f"(({end} - {start}) & 65535)"


def _passed(holder: str) -> str:
    """Whether the `button` or the `big` blind passed over a player who was in both hands.

    It is false if the old holder has left and the new one has just come, as no hand shows both.
    """
    before, now = f"last_{holder}_seat", f"{holder}_seat"
    came_from = f"any_value(last_seat) FILTER (seat = {now}) OVER (PARTITION BY turn)"
    went_to = f"any_value(seat) FILTER (last_seat = {before}) OVER (PARTITION BY turn)"
    return f"""coalesce(
        nullif({_clockwise(before, "last_seat")}, 0) < {_clockwise(before, came_from)},
        nullif({_clockwise(went_to, "seat")}, 0) < {_clockwise(went_to, now)}, false)"""


# Each hand, with the reason why its button cannot be compared with the one before.
# Nothing proves that no hand was played in between but the table's numbering, or stacks that carry over.
_FOLLOWED = """
followed AS MATERIALIZED (
    SELECT *, CASE
        WHEN button_seat IS NULL OR last_button_seat IS NULL THEN 'no-button'
        WHEN bomb_pot OR after_bomb_pot OR (big_seat IS NULL) <> (last_big_seat IS NULL) THEN 'bomb-pot'
        WHEN typed AND has_anonymous THEN 'nameless'
        WHEN pause > to_minutes(if(players = 2, 5, 30)) OR survivors < 2 OR players - sat_down < 2
            THEN 'restart'
        WHEN NOT coalesce(
            (stride = 1 AND (said_to_count OR (resets AND NOT has_anonymous)))
            OR (stacks_moved IS NOT TRUE AND NOT resets AND (stride = 1 OR NOT counted)), false)
            THEN 'maybe-missing'
        WHEN kept < stayers OR players + previous_players - 2 * stayers > 2
            OR (players = 2) <> (previous_players = 2) THEN 'reseated'
    END AS unfollowed
    FROM paired LEFT JOIN (
        SELECT turn + (NOT before_hand)::INTEGER AS turn, count(DISTINCT player_id) AS sat_down
        FROM ledger_entries JOIN dealt USING (hand_id) WHERE kind = 'sit-down' GROUP BY 1
    ) USING (turn)
)"""

# Only the few hands that did not move in the usual way are looked at player by player.
# When players come or go, rooms keep either the button or the big blind moving, and let the other slip.
_MOVED = f"""
stayed AS (
    SELECT turn, player, seat, last_seat, button_seat, big_seat, last_button_seat, last_big_seat,
        {_passed("button")} AS button_passed, {_passed("big")} AS blind_passed,
        last_seat < coalesce(lag(last_seat) OVER w, last(last_seat) OVER (
            w ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)) AS wraps
    FROM carried JOIN (
        FROM followed WHERE unpaired IS NULL AND unfollowed IS NULL
            AND (small_came_from = last_big_seat AND other_came_from = last_small_seat) IS NOT TRUE
    ) USING (turn)
    WHERE last_turn = turn - 1 WINDOW w AS (PARTITION BY turn ORDER BY seat)
), unusual AS MATERIALIZED (
    SELECT turn, count(*) FILTER (wraps) > 1 AS reseated,
        bool_or(seat = button_seat AND last_seat = last_button_seat) AS button_stayed,
        coalesce(bool_or(seat = big_seat AND last_seat = last_big_seat), false) AS blind_stayed,
        count(*) FILTER (button_passed) AS button_passes,
        list(player ORDER BY {_clockwise("last_big_seat", "last_seat")}) FILTER (blind_passed) AS passed_over,
        any_value(player) FILTER (seat = big_seat) AS big_blind,
        any_value(player) FILTER (seat = button_seat) AS button,
        any_value(player) FILTER (last_seat = last_button_seat) AS last_button
    FROM stayed GROUP BY turn
), misplaced AS (
    SELECT *, stayers = players AND stayers = previous_players AS same_players,
        button_stayed OR button_passes > 0 AS button_off,
        blind_stayed OR passed_over IS NOT NULL AS blind_off,
        CASE
            WHEN NOT (same_players AND button_off)
                THEN if(blind_stayed, '{BLIND_REPEATED}', '{BLIND_SKIPPED}')
            WHEN button_stayed THEN '{STAYED}'
            WHEN button_passes = players - 2 THEN '{BACKWARDS}'
            ELSE '{JUMPED}' END AS kind
    FROM unusual JOIN followed USING (turn)
    WHERE NOT reseated AND CASE
        WHEN big_seat IS NULL THEN same_players AND button_off
        WHEN same_players AND last_small_seat IS NOT NULL THEN button_off OR blind_off
        ELSE button_off AND blind_off END
)"""

# Sitting out is a reason to miss the big blind, but not time after time with nothing posted on coming back.
_DODGED = f"""
comers AS (
    SELECT sitting, who FROM carried WHERE last_turn < turn - 1 AND NOT anonymous AND position_order <> {BB}
        AND sitting IN (SELECT sitting FROM habits WHERE NOT fast_fold)
    GROUP BY ALL HAVING count(*) >= 3
), stretches AS (
    SELECT turn, max(if(unpaired IS NOT NULL OR unfollowed NOT IN ('reseated', 'restart') OR big_seat IS NULL,
        turn, 0)) OVER (PARTITION BY sitting ORDER BY turn) AS stretch
    FROM followed SEMI JOIN comers USING (sitting) WHERE tournament = ''
), spells AS MATERIALIZED (  -- each player's hands from one big blind up to the next
    SELECT hand_id, turn, seat, who, player, players, stretch,
        max(if(position_order = {BB}, turn, 0)) OVER (PARTITION BY stretch, who ORDER BY turn) AS paid_at,
        last_turn < turn - 1 AND position_order <> {BB} AS comes_back
    FROM carried SEMI JOIN comers USING (sitting, who) JOIN stretches USING (turn)
), long_spells AS MATERIALIZED (
    SELECT arg_min(hand_id, turn) AS previous_hand_id, arg_max(hand_id, turn) AS hand_id,
        arg_max(player, turn) AS player, count(*) - (paid_at > 0)::INTEGER AS times,
        list((hand_id, seat)) FILTER (comes_back) AS comebacks
    FROM spells GROUP BY stretch, who, paid_at HAVING len(comebacks) >= 3 AND sum(1 / players) >= 2
), dodged AS (
    SELECT previous_hand_id, hand_id, player, times
    FROM (SELECT *, unnest(comebacks) AS comeback FROM long_spells) c
    WHERE NOT EXISTS (
        FROM actions a WHERE a.hand_id = c.comeback[1] AND a.seat = c.comeback[2]
            AND action IN ('post', 'dead-blind', 'straddle'))
    GROUP BY ALL HAVING count(*) >= 3
)"""

FOLLOWING = f"{_FOLLOWED}, {_MOVED}, {_DODGED}"

WARNINGS = f"""
    SELECT kind, hand_id, previous_hand_id, button, last_button, passed_over,
        if(blind_stayed, big_blind, coalesce(passed_over[1], button)) AS player, blind_stayed
    FROM misplaced
    UNION ALL BY NAME
    SELECT '{BLIND_DODGED}' AS kind, * FROM dodged"""
