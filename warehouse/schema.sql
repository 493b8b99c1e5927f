-- The current schema, for a new database. docs/reference/database.md explains every column.
-- A change here needs a step in db/migrations.py. The views are in db/views.py.
-- No table has a primary key: an index makes loading many times slower, so the one writer keeps rows unique.
-- Times are UTC. Money is in the hand's `currency`, and is never added across currencies; `_bb` is in big blinds.

CREATE TABLE schema_version (version INTEGER NOT NULL);

CREATE SEQUENCE import_ids;
CREATE TABLE imports (
    import_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    status VARCHAR NOT NULL,  -- running, done, cancelled, unfinished
    is_sample BOOLEAN NOT NULL,
    house_rules VARCHAR NOT NULL,  -- the fields given with the import, as JSON; '' for none
    started_at TIMESTAMP NOT NULL,
    finished_at TIMESTAMP,
    keeps_rules BOOLEAN DEFAULT false  -- it gave no house rules, and left stored hands under theirs
);

-- The stored hands to which an import gave another verdict or other house rules. Add up its rows.
CREATE TABLE rejudgings (
    import_id INTEGER NOT NULL,
    verdict_before VARCHAR NOT NULL,
    verdict_after VARCHAR NOT NULL,
    hands BIGINT NOT NULL
);

-- The report on each file of an import: hands = new + duplicates = the sum of the verdicts.
CREATE TABLE import_files (
    import_id INTEGER NOT NULL,
    file_index INTEGER NOT NULL,
    source VARCHAR NOT NULL,
    size BIGINT NOT NULL,
    format VARCHAR NOT NULL,
    hands BIGINT NOT NULL,
    new BIGINT NOT NULL,
    duplicates BIGINT NOT NULL,
    valid BIGINT NOT NULL,
    invalid BIGINT NOT NULL,
    incomplete BIGINT NOT NULL,
    unreadable BIGINT NOT NULL,
    problem VARCHAR NOT NULL  -- why its first unreadable text could not be read; '' for none
);

-- A hand's 128-bit identity and its id. Rows outlive their hands, so a hand that returns has its old id.
CREATE TABLE hand_keys (
    key_high BIGINT NOT NULL,
    key_low BIGINT NOT NULL,
    hand_id BIGINT NOT NULL
);

-- Each different text of a hand.
CREATE TABLE copies (
    hand_id BIGINT NOT NULL,
    copy_id BIGINT NOT NULL,
    format VARCHAR NOT NULL,
    context VARCHAR NOT NULL USING COMPRESSION zstd,
    text VARCHAR NOT NULL USING COMPRESSION zstd
);

-- Each time that an import met a copy.
CREATE TABLE sightings (
    hand_id BIGINT NOT NULL,
    copy_id BIGINT NOT NULL,
    import_id INTEGER NOT NULL,
    file_index INTEGER NOT NULL,
    line BIGINT NOT NULL
);

-- Private: the hands of each chunk of a log that need not be judged again. See load/known_chunks.py.
CREATE TABLE known_chunks (
    chunk_id BIGINT NOT NULL,
    place INTEGER NOT NULL,  -- the order within the chunk, from 0
    hand_id BIGINT NOT NULL,
    copy_id BIGINT NOT NULL,
    line BIGINT NOT NULL,
    format VARCHAR NOT NULL,
    verdict VARCHAR NOT NULL,
    problem VARCHAR  -- why it is unreadable
);

CREATE TABLE hands (
    hand_id BIGINT NOT NULL,
    -- The sighting that was judged
    copy_id BIGINT NOT NULL,
    import_id INTEGER NOT NULL,
    source VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    format VARCHAR NOT NULL,
    is_sample BOOLEAN NOT NULL,  -- only sample imports supplied it
    -- Where and when
    room VARCHAR NOT NULL,
    hand_number VARCHAR NOT NULL,  -- the log's own
    played_at TIMESTAMP,
    table_name VARCHAR NOT NULL,
    table_size INTEGER,
    tournament VARCHAR NOT NULL,  -- '' in a cash game
    -- The game; NULL if it could not be read
    game VARCHAR,
    betting_limit VARCHAR,
    house_rules VARCHAR NOT NULL,  -- those that are not the default, as JSON; '' for none
    currency VARCHAR NOT NULL,  -- an ISO code, 'play', 'tournament' or 'chips'
    small_blind DECIMAL(18, 6),
    big_blind DECIMAL(18, 6),
    ante DECIMAL(18, 6),
    bb_unit DECIMAL(18, 6),  -- what `_bb` counts in: the big blind, or else the smallest bet
    players INTEGER NOT NULL,  -- dealt in
    bomb_pot BOOLEAN NOT NULL,
    straddled BOOLEAN,  -- NULL with no blinds
    -- The ruling
    verdict VARCHAR NOT NULL,
    winners VARCHAR,
    -- The play
    board VARCHAR NOT NULL,  -- 'Ah Th Kh', in the order dealt; further boards follow ' / '
    last_street INTEGER,  -- 0 is the first
    last_street_name VARCHAR,
    showdown BOOLEAN NOT NULL,
    pot DECIMAL(18, 6),  -- before rake, less uncalled bets
    pot_bb DOUBLE,
    rake DECIMAL(18, 6),
    fees DECIMAL(18, 6),
    winning_class VARCHAR,  -- of the main pot, at a showdown with known cards: 'two pair'
    winning_line VARCHAR,  -- where a game has several: 'row', 'column' or 'either'
    winning_hole_cards INTEGER,  -- the fewest that make the winning hand, in a game with a board
    center_changed_leader BOOLEAN,  -- this and the next need every live hand to be known
    wild_made_winner BOOLEAN
);

-- Each player dealt in.
CREATE TABLE seats (
    hand_id BIGINT NOT NULL,
    seat INTEGER NOT NULL,
    player_id BIGINT,  -- NULL for an anonymous seat
    player VARCHAR NOT NULL,
    is_hero BOOLEAN NOT NULL,
    position VARCHAR,  -- BTN, CO, HJ, ..., SB, BB, BTN/SB; NULL in a game with no button
    position_order INTEGER,  -- sorts positions from the earliest to the blinds
    cards VARCHAR,  -- 'Ah Kd'; NULL if none is known
    starting_hand VARCHAR,  -- 'AKs', 'QQ' or 'T9o', in a game of two hole cards
    stack DECIMAL(18, 6),  -- at the start
    stack_bb DOUBLE,
    put_in DECIMAL(18, 6),  -- less uncalled bets
    won DECIMAL(18, 6),  -- this and the net are NULL unless the pot was settled
    net DECIMAL(18, 6),
    net_bb DOUBLE,
    all_in_net DECIMAL(18, 6),  -- NULL beside a net: not worked out yet
    all_in_net_bb DOUBLE,
    rake_weighted DECIMAL(18, 6),  -- the player's share of the rake, by each method
    rake_dealt DECIMAL(18, 6),
    rake_contributed DECIMAL(18, 6),
    rake_winner_paid DECIMAL(18, 6),
    cash_out DECIMAL(18, 6),
    bounty DECIMAL(18, 6),
    last_street INTEGER NOT NULL,
    showdown BOOLEAN NOT NULL,
    -- Each statistic's bit, as replay/facts/flags.py numbers them. The view `seat_facts` names them.
    first_made INTEGER NOT NULL,
    first_chances INTEGER NOT NULL,
    later_made BIGINT NOT NULL,
    later_chances BIGINT NOT NULL,
    -- After the first round
    later_raises INTEGER NOT NULL,  -- with bets
    later_calls INTEGER NOT NULL,
    later_folds INTEGER NOT NULL,
    later_rounds_played INTEGER NOT NULL,
    later_rounds_raised INTEGER NOT NULL
);

CREATE TABLE actions (
    hand_id BIGINT NOT NULL,
    action_index INTEGER NOT NULL,  -- the order within the hand, from 1
    step INTEGER NOT NULL,  -- in the replayer
    street INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    action VARCHAR NOT NULL,
    amount DECIMAL(18, 6),  -- chips added, or returned by a refund
    amount_bb DOUBLE,
    round_total DECIMAL(18, 6),  -- the player's, afterwards
    pot_before DECIMAL(18, 6),
    all_in BOOLEAN NOT NULL
);

CREATE TABLE findings (
    hand_id BIGINT NOT NULL,
    finding_index INTEGER NOT NULL,  -- the order within the hand, from 1
    code VARCHAR NOT NULL,
    severity VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    step INTEGER NOT NULL,
    message VARCHAR NOT NULL
);

-- What the log says between hands. Each entry is kept with the hand beside it.
CREATE TABLE ledger_entries (
    hand_id BIGINT NOT NULL,
    entry_index INTEGER NOT NULL,  -- the order within the hand, from 1
    before_hand BOOLEAN NOT NULL,  -- the hand's starting stacks already reflect it
    kind VARCHAR NOT NULL,
    player_id BIGINT NOT NULL,  -- in `players` only if they were ever dealt in
    player VARCHAR NOT NULL,
    room_player_id VARCHAR NOT NULL,
    amount DECIMAL(18, 6),  -- chips brought to the table, or taken away if negative; else 0
    stack DECIMAL(18, 6),  -- the player's, afterwards
    former VARCHAR,  -- the name or the room's id, before a change
    former_player_id BIGINT,  -- before a change of id
    logged_at TIMESTAMP,
    line BIGINT NOT NULL
);

-- Each PokerNow ledger that an import met.
CREATE TABLE ledger_files (
    import_id INTEGER NOT NULL,
    file_index INTEGER NOT NULL,
    copy_id BIGINT NOT NULL,  -- a hash of the text
    night_id BIGINT NOT NULL,  -- the same for every download of one game; from `hand_keys`, but no hand's
    text VARCHAR NOT NULL
);

-- The rows of each different ledger. Money is as written, so a game in cents mode has it in cents.
CREATE TABLE ledger_sessions (
    copy_id BIGINT NOT NULL,
    line BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    player VARCHAR NOT NULL,
    room_player_id VARCHAR NOT NULL,
    started_at TIMESTAMP,
    ended_at TIMESTAMP,
    buy_in DECIMAL(38, 6) NOT NULL,
    buy_out DECIMAL(38, 6) NOT NULL,
    stack DECIMAL(38, 6) NOT NULL
);

-- Each tournament summary that an import met.
CREATE TABLE summary_files (
    import_id INTEGER NOT NULL,
    file_index INTEGER NOT NULL,
    line BIGINT NOT NULL,
    copy_id BIGINT NOT NULL,  -- a hash of the text
    text VARCHAR NOT NULL
);

-- What one summary, or one hand, states of its tournament. NULL: it does not say. Money is never chips.
CREATE TABLE tournament_statements (
    hand_id BIGINT,  -- NULL for a summary
    copy_id BIGINT NOT NULL,
    room VARCHAR NOT NULL,
    tournament VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    hero VARCHAR NOT NULL,
    hero_id BIGINT,  -- of a summary
    game VARCHAR,
    betting_limit VARCHAR,
    kind VARCHAR,
    started_at TIMESTAMP,
    level VARCHAR NOT NULL,
    currency VARCHAR,
    prize_currency VARCHAR,
    buy_in DECIMAL(38, 6),
    bounty DECIMAL(38, 6),
    fee DECIMAL(38, 6),
    rebuy_cost DECIMAL(38, 6),
    add_on_cost DECIMAL(38, 6),
    entries BIGINT,  -- this and the next two are the hero's
    rebuys BIGINT,
    add_ons BIGINT,
    entrants BIGINT,
    prize_pool DECIMAL(38, 6),
    lists_everyone BOOLEAN NOT NULL,
    knockout BOOLEAN NOT NULL,
    prizes_include_bounties BOOLEAN NOT NULL,
    rebuys_paid DECIMAL(38, 6)
);

-- The places, prizes and bounties in such a statement.
CREATE TABLE tournament_finishes (
    hand_id BIGINT,
    copy_id BIGINT NOT NULL,
    line BIGINT NOT NULL,
    player_id BIGINT,  -- in a summary
    player VARCHAR NOT NULL,
    place BIGINT,
    prize DECIMAL(38, 6),
    ticket VARCHAR NOT NULL,
    bounties DECIMAL(38, 6),
    finish_index INTEGER NOT NULL  -- a player's last entry has the greatest
);

CREATE TABLE tournament_findings (
    hand_id BIGINT,
    copy_id BIGINT NOT NULL,
    code VARCHAR NOT NULL,
    severity VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    message VARCHAR NOT NULL
);

-- What the user entered of their own result in a tournament. NULL: the records decide.
CREATE TABLE entered_results (
    room VARCHAR NOT NULL,
    tournament VARCHAR NOT NULL,
    name VARCHAR,
    started_at TIMESTAMP,
    kind VARCHAR,
    currency VARCHAR,
    entries INTEGER,
    cost DECIMAL(18, 6),
    entrants INTEGER,
    place INTEGER,
    prize DECIMAL(18, 6),
    bounties DECIMAL(18, 6),
    recorded_currency VARCHAR,  -- this and the next are what the records stated, for when they are removed
    recorded_prize_currency VARCHAR
);

-- A room plus the room's id or, without one, the name. `player_id` follows from those, so it never changes.
CREATE TABLE players (
    player_id BIGINT NOT NULL,
    room VARCHAR NOT NULL,
    room_player_id VARCHAR NOT NULL,
    name VARCHAR NOT NULL
);

CREATE TABLE people (
    person_id INTEGER NOT NULL,
    name VARCHAR NOT NULL
);
INSERT INTO people VALUES (1, 'me');

CREATE TABLE player_people (
    player_id BIGINT NOT NULL,
    person_id INTEGER,  -- NULL: nobody, although a log has them as its hero
    chosen BOOLEAN NOT NULL  -- by the user; user/seating.py works out and explains the other rows
);

-- The hero of a copy that was not the one judged, where that is another seat: a second player's log of the hand.
CREATE TABLE other_heroes (
    hand_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL
);

-- Two players whom the user does not want suggested as one person. The lesser id is first.
CREATE TABLE dismissed_matches (
    player_id BIGINT NOT NULL,
    other_player_id BIGINT NOT NULL
);

-- What the user wrote about a hand. Like `hand_keys`, rows outlive their hands, and return with them.
CREATE TABLE hand_notes (
    hand_id BIGINT NOT NULL,
    note VARCHAR NOT NULL,
    written_at TIMESTAMP NOT NULL
);

CREATE TABLE hand_tags (
    hand_id BIGINT NOT NULL,
    tag VARCHAR NOT NULL
);

-- The decisions that the user has opened from a leak's queue.
CREATE TABLE reviewed_decisions (
    hand_id BIGINT NOT NULL,
    step INTEGER NOT NULL
);

-- The one import that holds the recorded hands.
CREATE TABLE recordings (import_id INTEGER NOT NULL);

-- What the host says of a night from a log. `night_id` is the id of any of its hands.
CREATE TABLE night_filings (
    night_id BIGINT NOT NULL,
    group_name VARCHAR NOT NULL,
    local_date DATE,
    rate DECIMAL(18, 6),
    rate_currency VARCHAR NOT NULL,
    default_group VARCHAR NOT NULL  -- the host's name for the group that its log gives it; '' for none
);

-- The payments of such a night that have been made. A payer or payee is a `player_id`, as text.
CREATE TABLE night_payments (
    night_id BIGINT NOT NULL,
    payer VARCHAR NOT NULL,
    payee VARCHAR NOT NULL,
    amount DECIMAL(38, 6) NOT NULL,
    currency VARCHAR NOT NULL
);

-- A night that its host keeps. Stacks, nets and payments follow from its entries.
CREATE SEQUENCE night_numbers START 1000000001;
CREATE TABLE stored_nights (
    night_id VARCHAR NOT NULL,
    night_number BIGINT NOT NULL,  -- above any hand's id
    name VARCHAR NOT NULL,  -- its hands' `table_name`
    group_name VARCHAR NOT NULL,
    local_date DATE NOT NULL,
    zone VARCHAR NOT NULL,
    currency VARCHAR NOT NULL,  -- '' for chips
    rate DECIMAL(18, 6),  -- the money that one chip is worth
    rate_currency VARCHAR NOT NULL,
    players VARCHAR NOT NULL,  -- as JSON, in seat order
    paid VARCHAR NOT NULL,  -- as JSON: the payments that have been made
    live VARCHAR NOT NULL,  -- as JSON: the hand in play
    revision INTEGER NOT NULL,
    changed VARCHAR NOT NULL  -- as JSON: the revision that last wrote each part
);

CREATE TABLE night_entries (
    night_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,  -- the order within the night, from 0
    kind VARCHAR NOT NULL,
    hand_id BIGINT,  -- of a recorded hand that can be played
    entry VARCHAR NOT NULL  -- as JSON
);

-- The changes that have been made, so that one which is sent again is not made twice.
CREATE TABLE night_changes (
    night_id VARCHAR NOT NULL,
    change_id VARCHAR NOT NULL
);

-- A host's named game.
CREATE TABLE presets (
    name VARCHAR NOT NULL,
    game VARCHAR NOT NULL,
    betting_limit VARCHAR NOT NULL,
    house_rules VARCHAR NOT NULL,  -- as JSON; '' for none
    stakes VARCHAR NOT NULL  -- as JSON; '' for none
);

-- A link at which players see their group's results.
CREATE TABLE group_links (
    link_key VARCHAR NOT NULL,  -- the secret in its address
    group_name VARCHAR NOT NULL,
    night_id BIGINT,  -- if Cardspeak numbered the group: a night that stands for it, as the numbers can change
    zone VARCHAR NOT NULL  -- its maker's
);

-- A spot that the user has named.
CREATE TABLE saved_spots (
    name VARCHAR NOT NULL,
    spot VARCHAR NOT NULL  -- its text
);

-- A folder that `serve --watch` has read.
CREATE TABLE watched_folders (
    folder VARCHAR NOT NULL,
    house_rules VARCHAR NOT NULL,  -- as JSON; '' for none
    import_id INTEGER,  -- NULL until it has a hand
    stamp VARCHAR NOT NULL  -- new with each write, so the watcher can tell that a backup was restored
);

-- How far each of its files has been read. Written in the transaction that stores the hands.
CREATE TABLE watched_files (
    folder VARCHAR NOT NULL,
    path VARCHAR NOT NULL,  -- within the folder, as in a URL
    inode VARCHAR NOT NULL,
    version VARCHAR NOT NULL,  -- its size and times when it was read; '' if some of it is not stored yet
    encoding VARCHAR NOT NULL,
    size BIGINT NOT NULL,  -- the bytes that were read
    checksum BIGINT NOT NULL,  -- of them all
    edges BIGINT NOT NULL,  -- of the first and the last of them
    position BIGINT NOT NULL,  -- the byte at which to go on: the start of its last hand
    line BIGINT NOT NULL,  -- at that byte
    reports VARCHAR NOT NULL,  -- as JSON: its `file_index`, or that of each member of an archive
    removed BOOLEAN NOT NULL  -- the user removed its hands, so reading it again must not bring them back
);
