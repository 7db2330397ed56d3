-- Times are Unix milliseconds, with 0 for unknown. Reasons, options and headers are JSON.

CREATE TABLE sites (
  id          TEXT PRIMARY KEY,
  start_url   TEXT NOT NULL,
  title       TEXT NOT NULL DEFAULT '',  -- of the start page
  name        TEXT NOT NULL DEFAULT '',  -- given by the person
  options     TEXT NOT NULL DEFAULT '{}',
  state       TEXT NOT NULL,
  stopped     TEXT NOT NULL DEFAULT '',
  discovery   TEXT NOT NULL DEFAULT '',
  run         INTEGER NOT NULL DEFAULT 1, -- 1 for the first save, one more for each update
  mode        TEXT NOT NULL DEFAULT 'save',
  pages       INTEGER NOT NULL DEFAULT 0,
  bytes       INTEGER NOT NULL DEFAULT 0,
  picture     TEXT NOT NULL DEFAULT '',
  signed_in   INTEGER NOT NULL DEFAULT 0,
  every_days  INTEGER NOT NULL DEFAULT 0,
  read_url    TEXT NOT NULL DEFAULT '',
  read_scroll REAL NOT NULL DEFAULT 0,
  created_at  INTEGER NOT NULL,
  updated_at  INTEGER NOT NULL,
  checked_at  INTEGER NOT NULL DEFAULT 0, -- when a job last ended, however it went
  removed_at  INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE addresses (
  id            INTEGER PRIMARY KEY AUTOINCREMENT, -- the index's document id, so never reused
  site          TEXT NOT NULL REFERENCES sites ON DELETE CASCADE,
  key           TEXT NOT NULL,
  url           TEXT NOT NULL,
  raw           TEXT NOT NULL,
  depth         INTEGER NOT NULL,
  found_via     TEXT NOT NULL,
  found_in      TEXT NOT NULL,
  rule          TEXT NOT NULL,
  lastmod_raw   TEXT NOT NULL,
  discovered_at INTEGER NOT NULL,
  forced        INTEGER NOT NULL,
  outcome       TEXT NOT NULL,
  reason        TEXT NOT NULL,
  status        INTEGER NOT NULL,
  final_url     TEXT NOT NULL,
  observed_at   INTEGER NOT NULL,
  capture       INTEGER NOT NULL DEFAULT 0,
  same_as       TEXT NOT NULL DEFAULT '',
  change        INTEGER NOT NULL DEFAULT 0, -- when capture or same_as last changed
  -- An unfinished update keeps what it found apart from what is read, and what it replaced in prior.
  next_capture  INTEGER NOT NULL DEFAULT 0,
  next_same_as  TEXT NOT NULL DEFAULT '',
  prior         TEXT NOT NULL DEFAULT '',
  UNIQUE (site, key)
) STRICT;
CREATE INDEX addresses_by_site ON addresses (site);
CREATE INDEX addresses_by_change ON addresses (change) WHERE change > 0;

CREATE TABLE captures (
  id            INTEGER PRIMARY KEY AUTOINCREMENT,
  address       INTEGER NOT NULL REFERENCES addresses ON DELETE CASCADE,
  run           INTEGER NOT NULL,
  observed_at   INTEGER NOT NULL,
  url           TEXT NOT NULL,
  type          TEXT NOT NULL,
  hash          TEXT NOT NULL,
  size          INTEGER NOT NULL,
  filename      TEXT NOT NULL,
  title         TEXT NOT NULL,
  text_digest   TEXT NOT NULL,
  canonical     TEXT NOT NULL,
  robots_meta   TEXT NOT NULL,
  rendering     TEXT NOT NULL,
  warnings      TEXT NOT NULL,
  original_hash TEXT NOT NULL,
  header        TEXT NOT NULL,
  manifest      TEXT NOT NULL -- a JSON list of resource ids
) STRICT;
CREATE INDEX captures_by_address ON captures (address);

CREATE TABLE resources (
  id            INTEGER PRIMARY KEY AUTOINCREMENT,
  site          TEXT NOT NULL REFERENCES sites ON DELETE CASCADE,
  url           TEXT NOT NULL,
  hash          TEXT NOT NULL,
  shown         INTEGER NOT NULL, -- 0 for a script or data that built a page: only its hash is kept
  type          TEXT NOT NULL,
  size          INTEGER NOT NULL,
  missing       TEXT NOT NULL,
  etag          TEXT NOT NULL,
  last_modified TEXT NOT NULL,
  UNIQUE (site, url, hash, shown)
) STRICT;

CREATE TABLE updates (
  site            TEXT NOT NULL REFERENCES sites ON DELETE CASCADE,
  run             INTEGER NOT NULL,
  finished_at     INTEGER NOT NULL,
  unchanged       INTEGER NOT NULL,
  lastmod_checked INTEGER NOT NULL,
  lastmod_true    INTEGER NOT NULL,
  PRIMARY KEY (site, run)
) STRICT;

CREATE TABLE differences (
  address INTEGER NOT NULL REFERENCES addresses ON DELETE CASCADE,
  run     INTEGER NOT NULL,
  kind    TEXT NOT NULL, -- added, changed, gone or failed
  before  INTEGER NOT NULL,
  after   INTEGER NOT NULL,
  PRIMARY KEY (address, run)
) STRICT;

CREATE TABLE bookmarks (
  site       TEXT NOT NULL REFERENCES sites ON DELETE CASCADE,
  url        TEXT NOT NULL,
  title      TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  PRIMARY KEY (site, url)
) STRICT;

-- The index learns from here that a site is gone.
CREATE TABLE purges (change INTEGER PRIMARY KEY, site TEXT NOT NULL) STRICT;

CREATE TABLE library (change INTEGER NOT NULL, settings TEXT NOT NULL) STRICT;
INSERT INTO library VALUES (0, '{}');
