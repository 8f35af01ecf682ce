CREATE TABLE people (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE
);

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    rules TEXT NOT NULL,     -- JSON, every setting spelled out
    ruleset TEXT NOT NULL,   -- the canonical spelling, to group games by
    mode TEXT NOT NULL,
    status TEXT NOT NULL,    -- lobby, playing or finished; arriving, and unseen, during an import
    first_seat INTEGER,      -- NULL in the lobby
    roll_off TEXT NOT NULL,  -- JSON
    started TEXT NOT NULL,   -- ISO 8601, UTC
    finished TEXT,
    scores TEXT              -- a digest of the finished pad, to know it again in a spreadsheet
);
CREATE INDEX games_by_status ON games (status, finished, started);
CREATE INDEX games_by_ruleset ON games (status, ruleset, finished);
CREATE INDEX games_by_scores ON games (scores);

CREATE TABLE seats (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    person_id TEXT REFERENCES people,  -- NULL for a computer, and in the lobby
    computer TEXT,
    hints_allowed INTEGER NOT NULL,
    hints_used INTEGER NOT NULL,
    holder TEXT,                       -- 'host', a token's hash, or NULL when free
    agreed INTEGER NOT NULL,
    virtual INTEGER NOT NULL,          -- whether the program rolls for this seat
    -- The result, repeated from the events for the history. NULL until the game is over.
    total INTEGER,
    got_bonus INTEGER,
    yatzys INTEGER,
    place INTEGER,                     -- NULL also for a player who left
    won INTEGER,                       -- among people; NULL also unless two of them finished
    -- Repeated from the game, so that statistics are read from the index below alone.
    ruleset TEXT NOT NULL,
    finished TEXT,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_person ON seats (
    person_id, ruleset, finished, total, got_bonus, yatzys, place, won
);

-- What statistics count: the pads that people, not computers, played to the end.
CREATE VIEW results AS
SELECT game_id, ruleset, finished, person_id, total, got_bonus, yatzys, won
FROM seats WHERE person_id IS NOT NULL AND place IS NOT NULL;

CREATE TABLE events (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    event TEXT NOT NULL,     -- JSON
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    game_id TEXT NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    hosts TEXT NOT NULL,     -- JSON list of token hashes
    opened TEXT NOT NULL
);
CREATE INDEX tables_by_age ON tables (opened);

-- Kept across restarts: a kill can leave a move stored but unanswered.
CREATE TABLE commands (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    id TEXT NOT NULL,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;
