-- The graph. A key is `symbol_key` of an id, or `external_key` of a qualified name.
-- A file's key is that of its module symbol. Every row belongs to one file and goes with it.

CREATE TABLE symbols (
    key INTEGER NOT NULL,
    file INTEGER NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    qualified_name TEXT NOT NULL,  -- a module's is its dotted or import name
    kind TEXT NOT NULL,
    line INTEGER NOT NULL,
    start_line INTEGER NOT NULL,
    end_line INTEGER NOT NULL,
    parent INTEGER,
    signature TEXT NOT NULL,
    doc TEXT NOT NULL,
    exported INTEGER NOT NULL,
    is_test INTEGER NOT NULL,
    traits TEXT NOT NULL,          -- joined by \x1f
    decorators TEXT NOT NULL,      -- joined by \x1f
    complexity INTEGER NOT NULL
);

CREATE TABLE files (
    key INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    language TEXT NOT NULL,
    digest BLOB NOT NULL           -- of the bytes that were indexed
);

-- Columns from `source` to `implied` are an `EdgeRow`.
CREATE TABLE edges (
    file INTEGER NOT NULL,
    linked INTEGER NOT NULL,       -- made by following flows, after every file was resolved
    source INTEGER NOT NULL,
    target INTEGER NOT NULL,
    kind TEXT NOT NULL,
    line INTEGER NOT NULL,
    col INTEGER NOT NULL,
    possible INTEGER NOT NULL,
    reason TEXT NOT NULL,
    receiver INTEGER,
    implied INTEGER NOT NULL
);

-- May keep names that no edge uses any more.
CREATE TABLE externals (
    key INTEGER PRIMARY KEY,
    name TEXT NOT NULL
);

CREATE TABLE unresolved (
    file INTEGER NOT NULL,
    source INTEGER NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    line INTEGER NOT NULL,
    col INTEGER NOT NULL,
    reason TEXT NOT NULL
);

CREATE TABLE diagnostics (
    path TEXT NOT NULL,
    message TEXT NOT NULL
);
