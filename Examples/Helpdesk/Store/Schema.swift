/// Runs on each new connection. Times are milliseconds since 1970.
let schema: StaticString = """
  PRAGMA journal_mode = WAL;
  PRAGMA foreign_keys = ON;

  CREATE TABLE IF NOT EXISTS agents (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, password_hash TEXT NOT NULL);

  CREATE TABLE IF NOT EXISTS tickets (
    id INTEGER PRIMARY KEY, subject TEXT NOT NULL COLLATE NOCASE, customer TEXT NOT NULL,
    details TEXT NOT NULL, status INTEGER NOT NULL, priority INTEGER NOT NULL,
    assignee TEXT REFERENCES agents, opened INTEGER NOT NULL, updated INTEGER NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0);
  CREATE INDEX IF NOT EXISTS tickets_by_subject ON tickets (subject);
  CREATE INDEX IF NOT EXISTS tickets_by_customer ON tickets (customer);
  CREATE INDEX IF NOT EXISTS tickets_by_status ON tickets (status, updated);
  CREATE INDEX IF NOT EXISTS tickets_by_priority ON tickets (priority);
  CREATE INDEX IF NOT EXISTS tickets_by_update ON tickets (updated);

  -- A ticket's text is never edited or deleted, so it is indexed once, as it is inserted.
  CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5 (
    id, subject, customer, details, content = tickets, content_rowid = id,
    tokenize = 'unicode61 remove_diacritics 2');

  CREATE TABLE IF NOT EXISTS comments (
    id INTEGER PRIMARY KEY, ticket INTEGER NOT NULL REFERENCES tickets,
    author TEXT NOT NULL REFERENCES agents, text TEXT NOT NULL, written INTEGER NOT NULL);
  CREATE INDEX IF NOT EXISTS comments_by_ticket ON comments (ticket);

  CREATE TABLE IF NOT EXISTS files (
    id INTEGER PRIMARY KEY, ticket INTEGER NOT NULL REFERENCES tickets,
    name TEXT NOT NULL, bytes BLOB NOT NULL);
  CREATE INDEX IF NOT EXISTS files_by_ticket ON files (ticket);
  """
