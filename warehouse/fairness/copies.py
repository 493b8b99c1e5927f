"""Finds the hands that are stored more than once: from two seats, in two formats or under two numbers.

Copies lie in different logs, and have the same play: the same stacks, chips put in and board. That is enough
for a hand with five shared cards, or with seven known cards that agree. Any other play may well happen twice,
so such a hand must also come just before or after the same five-card board in both logs.
"""

_FIVE_CARDS = len("Ah Kd Qc Js Th")

# A numbered hand in a file of its own belongs to its folder's log. A number's second use is another log's.
_LOGS = """
files AS (SELECT import_id, source, count(*) AS hands FROM tested GROUP BY ALL),
filed AS NOT MATERIALIZED (
    SELECT hand_id, board, players, pot_bb, bb_unit, table_name, hand_number,
        hash(import_id, if(hands = 1 AND hand_number <> '', parse_dirpath(source), source)) AS file
    FROM tested JOIN files USING (import_id, source))"""

# Only files that share a five-card board and a pot, or have no such board, are read in full.
COPIES = f"""
WITH {_LOGS},
boards AS MATERIALIZED (
    SELECT file, hash(hand_number) AS number, strlen(board) >= {_FIVE_CARDS} AS has_five,
        hash(board, players, round(pot_bb, 2)) AS board
    FROM filed),
sharing AS (
    SELECT DISTINCT unnest(list(DISTINCT file)) AS file FROM boards
    WHERE board IN (SELECT board FROM boards WHERE has_five GROUP BY board HAVING count(*) > 1)
    GROUP BY board HAVING min(file) < max(file) OR count(DISTINCT number) < count(*)
    UNION
    SELECT file FROM boards GROUP BY file HAVING NOT bool_or(has_five)),
suspects AS (
    SELECT hand_id, board, bb_unit, hash(file, if(hand_number = '', 1,
        row_number() OVER (PARTITION BY hash(file, table_name, hand_number) ORDER BY hand_id))) AS log
    FROM filed SEMI JOIN sharing USING (file)),
plays AS (
    SELECT hand_id, log, strlen(board) >= {_FIVE_CARDS} AS has_five,
        hash(board, sum(hash(round(stack_bb, 2), round(put_in::DOUBLE / bb_unit::DOUBLE, 2)))) AS play,
        sum(hash(list_sort(string_split(cards, ' ')))) FILTER (cards IS NOT NULL) AS hole_cards,
        (strlen(board) + 1) // 3 + coalesce(sum((strlen(replace(cards, '??', '')) -
            strlen(cards) // 3) // 2), 0) AS known,
        count(cards) / count(*) AS share_known
    FROM suspects JOIN seats USING (hand_id) GROUP BY hand_id, log, board),
-- The log that gives the most cards is kept, and then the one that was stored first.
ranks AS (
    SELECT log, row_number() OVER (ORDER BY round(avg(share_known), 1) DESC, min(hand_id)) AS rank
    FROM plays GROUP BY log),
placed AS (
    SELECT *, last_value(if(has_five, play, NULL) IGNORE NULLS) OVER forwards AS before,
        last_value(if(has_five, play, NULL) IGNORE NULLS) OVER backwards AS after
    FROM plays JOIN ranks USING (log)
    WINDOW forwards AS (PARTITION BY log ORDER BY hand_id),
        backwards AS (PARTITION BY log ORDER BY hand_id DESC)),
-- Copies share a mark. One log may list its hands in reverse, so before and after are marked alike.
marks AS (
    SELECT hand_id, rank, hash(play, hole_cards) AS mark FROM placed WHERE known >= 7
    UNION ALL
    SELECT hand_id, rank,
        hash(play, before, row_number() OVER (PARTITION BY log, play, before ORDER BY hand_id))
    FROM placed WHERE before IS NOT NULL
    UNION ALL
    SELECT hand_id, rank,
        hash(play, after, row_number() OVER (PARTITION BY log, play, after ORDER BY hand_id DESC))
    FROM placed WHERE after IS NOT NULL),
firsts AS (SELECT mark, min(rank) AS least, arg_min(hand_id, rank) AS first_id FROM marks GROUP BY mark)
SELECT DISTINCT hand_id
FROM (FROM marks JOIN firsts USING (mark) WHERE rank > least) JOIN tested own USING (hand_id)
JOIN tested kept ON kept.hand_id = first_id
-- With another number and another time in the same format, it was played again.
WHERE (own.format = kept.format AND own.hand_number <> kept.hand_number AND own.played_at <> kept.played_at)
    IS NOT true"""
