-- 0 for a game of which only the totals are known. It has no table, and its seats no bonus or Yatzys.
ALTER TABLE games ADD COLUMN has_boxes INTEGER NOT NULL DEFAULT 1;

-- A game in the bin has the status 'binned', and its seats have no `finished`.
ALTER TABLE games ADD COLUMN binned TEXT;     -- when it was put there
ALTER TABLE games ADD COLUMN binned_as TEXT;  -- deleted, abandoned or replaced
ALTER TABLE games ADD COLUMN successor TEXT;  -- the game that took its place

DROP VIEW results;
CREATE VIEW results AS
SELECT game_id, seat, ruleset, finished, person_id, total, got_bonus, yatzys, won
FROM seats WHERE person_id IS NOT NULL AND place IS NOT NULL AND finished IS NOT NULL;

-- All that is left of a game once the bin is emptied, so that an import or a rescue knows it.
CREATE TABLE emptied_games (
    id TEXT PRIMARY KEY,
    binned_as TEXT NOT NULL,
    successor TEXT
) WITHOUT ROWID;

-- `person_id` is the id that they had then, which `merges` may lead on from.
CREATE TABLE former_names (
    name_key TEXT PRIMARY KEY,
    person_id TEXT NOT NULL
) WITHOUT ROWID;

-- Someone who was merged into another, with what it takes to undo that.
CREATE TABLE merges (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    into_id TEXT NOT NULL,
    games TEXT NOT NULL,  -- JSON list of ids
    animal TEXT,
    colour TEXT
) WITHOUT ROWID;

-- The backups that were in the folder when this file was begun. They are of another history.
CREATE TABLE inherited_backups (
    name TEXT PRIMARY KEY,
    is_offered INTEGER NOT NULL DEFAULT 1
) WITHOUT ROWID;
