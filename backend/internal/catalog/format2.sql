-- Why a queued address is queued. Format 1 had a flag that nothing cleared, and a reason that stood for "render again".
ALTER TABLE addresses ADD COLUMN intent TEXT NOT NULL DEFAULT '';
UPDATE addresses SET intent = iif(capture > 0, 'repair', 'asked') WHERE forced AND outcome = 'queued' AND prior = '';
UPDATE addresses SET intent = 'render_again', reason = '' WHERE outcome = 'queued' AND nullif(reason, '') ->> 'code' = 'render_again';
ALTER TABLE addresses DROP COLUMN forced;

-- A newer capture that was worse than the one in front. An unfinished update stages it in next_held_back.
ALTER TABLE addresses ADD COLUMN held_back INTEGER NOT NULL DEFAULT 0;
ALTER TABLE addresses ADD COLUMN next_held_back INTEGER NOT NULL DEFAULT 0;
ALTER TABLE captures ADD COLUMN held_back_for TEXT NOT NULL DEFAULT ''; -- the reason, until it is taken

ALTER TABLE captures ADD COLUMN kind TEXT NOT NULL DEFAULT '';     -- content, listing or tool
ALTER TABLE captures ADD COLUMN content_digest TEXT NOT NULL DEFAULT '';
ALTER TABLE captures ADD COLUMN revision TEXT NOT NULL DEFAULT ''; -- how it differs from the capture before it

-- A pinned capture is never pruned: a page's first, the last before a large loss, or one that the person chose.
ALTER TABLE captures ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
UPDATE captures SET pinned = 1 WHERE id IN (SELECT min(id) FROM captures GROUP BY address);

-- The later capture of the same content, if any. Such a capture is no version, and is kept only for an undo.
ALTER TABLE captures ADD COLUMN refreshed_by INTEGER NOT NULL DEFAULT 0;

-- An address as it was before an update altered it. Prior is as in addresses, and empty if the update first met it.
CREATE TABLE replaced (
  address INTEGER NOT NULL REFERENCES addresses ON DELETE CASCADE,
  run     INTEGER NOT NULL,
  capture INTEGER NOT NULL,
  same_as TEXT NOT NULL,
  prior   TEXT NOT NULL,
  PRIMARY KEY (address, run)
) STRICT;
INSERT INTO replaced SELECT d.address, d.run, d.before, '', iif(d.kind = 'added' OR d.kind = 'failed' AND d.before = 0, '',
    json_object('outcome', 'saved', 'reason', '', 'status', 200, 'final_url', coalesce(c.url, a.url),
      'observed_at', coalesce(c.observed_at, a.observed_at), 'lastmod_raw', ''))
  FROM differences d JOIN addresses a ON a.id = d.address LEFT JOIN captures c ON c.id = d.before;

-- The index learns from here, too, that one address's row is gone. It is 0 for a whole site.
ALTER TABLE purges ADD COLUMN address INTEGER NOT NULL DEFAULT 0;

-- Files that were there before this catalog knew of them. A lost catalog may name them, so no sweep takes them.
CREATE TABLE strays (hash TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
ALTER TABLE library ADD COLUMN id TEXT NOT NULL DEFAULT '';
UPDATE library SET id = lower(hex(randomblob(8)));

-- The software that a site runs, and which of the site's own lists name an address: 1 a sitemap, 2 the platform's.
ALTER TABLE sites ADD COLUMN platform TEXT NOT NULL DEFAULT '';
ALTER TABLE addresses ADD COLUMN listed INTEGER NOT NULL DEFAULT 0;

-- The 3xx with which an address redirected. Its status is that of where it led.
ALTER TABLE addresses ADD COLUMN redirect_status INTEGER NOT NULL DEFAULT 0;

-- Bookmarks and highlights. Anchor is JSON: the words that they stand at. They name an address and no capture, so they outlast updates.
CREATE TABLE marks (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  site       TEXT NOT NULL REFERENCES sites ON DELETE CASCADE,
  kind       TEXT NOT NULL,
  url        TEXT NOT NULL,
  title      TEXT NOT NULL,
  anchor     TEXT NOT NULL DEFAULT '',
  scroll     REAL NOT NULL DEFAULT 0,
  note       TEXT NOT NULL DEFAULT '',
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX marks_by_site ON marks (site);
INSERT INTO marks (site, kind, url, title, created_at) SELECT site, 'bookmark', url, title, created_at FROM bookmarks ORDER BY created_at, rowid;
DROP TABLE bookmarks;
ALTER TABLE sites ADD COLUMN read_anchor TEXT NOT NULL DEFAULT '';

-- How many of a site's addresses went wrong or were never reached, so that listing the sites reads none of them.
ALTER TABLE sites ADD COLUMN lacks TEXT NOT NULL DEFAULT '{}';
UPDATE sites SET lacks = (SELECT json_object(
    'failed', count(*) FILTER (WHERE outcome = 'failed' AND capture = 0),
    'unchecked', count(*) FILTER (WHERE outcome = 'failed' AND capture > 0),
    'unreached', count(*) FILTER (WHERE outcome = 'queued' AND capture = 0 AND same_as = ''))
  FROM addresses WHERE site = sites.id) WHERE mode = 'save';
