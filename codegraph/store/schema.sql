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
    origin INTEGER NOT NULL,       -- an `EdgeOrigin`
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

-- Columns from `file` on are a `RouteRow`, an `EntryRow` and an `EffectRow`. Lists are joined by \x1f.
CREATE TABLE routes (
    file INTEGER NOT NULL,
    line INTEGER NOT NULL,
    col INTEGER NOT NULL,
    owner TEXT NOT NULL,
    method TEXT NOT NULL,
    path TEXT NOT NULL,
    handler TEXT NOT NULL,
    middleware TEXT NOT NULL,
    framework TEXT NOT NULL,
    possible INTEGER NOT NULL,
    receivers TEXT NOT NULL,
    subtree INTEGER NOT NULL,
    patterns TEXT NOT NULL DEFAULT '',
    precedence TEXT NOT NULL DEFAULT '',
    falls_through INTEGER NOT NULL DEFAULT 0,
    incomplete INTEGER NOT NULL DEFAULT 0,
    unreachable TEXT NOT NULL DEFAULT '',
    aliases TEXT NOT NULL DEFAULT '',
    hooks TEXT NOT NULL DEFAULT '',
    verbs TEXT NOT NULL DEFAULT ''
);

CREATE TABLE entries (
    unit TEXT NOT NULL,            -- the path whose finding it comes from; a caller's may be cited
    file INTEGER NOT NULL,
    line INTEGER NOT NULL,
    col INTEGER NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    handler TEXT NOT NULL,
    framework TEXT NOT NULL
);

CREATE TABLE effects (
    unit TEXT NOT NULL,
    file INTEGER NOT NULL,
    line INTEGER NOT NULL,
    col INTEGER NOT NULL,
    owner TEXT NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    method TEXT NOT NULL,
    framework TEXT NOT NULL,
    possible INTEGER NOT NULL
);

-- Where names may be mentioned: the strings of a source file, or the whole of another file.
CREATE TABLE texts (
    path TEXT NOT NULL UNIQUE,
    is_source INTEGER NOT NULL,
    text TEXT NOT NULL
);

CREATE TABLE diagnostics (
    path TEXT NOT NULL,
    message TEXT NOT NULL,
    stage TEXT NOT NULL DEFAULT ''  -- the step that reported it, and withdraws it when it runs again
);

-- The ledger: what the graph was made from, so that a refresh redoes only what changed.

CREATE TABLE meta (
    name TEXT PRIMARY KEY,
    value
) WITHOUT ROWID;

-- Every source file, manifest and stub that was read, or found unreadable.
CREATE TABLE inputs (
    path TEXT PRIMARY KEY,
    stamp TEXT NOT NULL,           -- vouches for `digest` without a read; empty if it cannot
    digest BLOB NOT NULL,
    facts INTEGER                  -- null unless the file is in the graph or is a stub
) WITHOUT ROWID;

-- What extraction gave, by path, content and plugin. The blobs are msgpack; the small ones come first.
CREATE TABLE facts (
    key INTEGER NOT NULL UNIQUE,
    checksum INTEGER NOT NULL,
    problems BLOB NOT NULL,
    published BLOB NOT NULL,
    declarations BLOB NOT NULL,    -- empty if extraction failed
    uses BLOB NOT NULL,
    symbols BLOB NOT NULL,
    strings BLOB NOT NULL
);

-- Facts of earlier versions of files, oldest first, kept for a switch back.
CREATE TABLE retired (
    facts INTEGER NOT NULL UNIQUE
);

CREATE TABLE manifests (
    language TEXT NOT NULL,
    path TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (language, path)
) WITHOUT ROWID;

-- The globs that framework rules have read, and each file that matches one.
CREATE TABLE resource_globs (
    glob TEXT PRIMARY KEY
) WITHOUT ROWID;

CREATE TABLE resources (
    path TEXT NOT NULL UNIQUE,
    stamp TEXT NOT NULL,
    digest BLOB NOT NULL,
    text TEXT NOT NULL,
    problem TEXT NOT NULL
);

-- The source files that mention a framework which has stubs.
CREATE TABLE stub_users (
    path TEXT NOT NULL,
    framework TEXT NOT NULL,
    PRIMARY KEY (path, framework)
) WITHOUT ROWID;

CREATE TABLE published (
    name INTEGER NOT NULL,         -- `symbol_key` of a key in `Declarations.published`
    path TEXT NOT NULL,
    PRIMARY KEY (name, path)
) WITHOUT ROWID;

-- The keys that resolving, linking or joining a file read, as 64-bit numbers.
-- Their 32-bit `subjects` are far fewer, so a search looks there first.
CREATE TABLE reads (
    origin INTEGER NOT NULL,       -- an `EdgeOrigin`
    path TEXT NOT NULL,
    subjects BLOB NOT NULL,
    keys BLOB NOT NULL,
    UNIQUE (origin, path)
);
CREATE INDEX reads_subjects ON reads (subjects, origin, path);

-- Sets of such keys that many files read. Each of them records only `key`.
CREATE TABLE read_groups (
    key INTEGER PRIMARY KEY,
    keys BLOB NOT NULL
);

-- How many edges resolving or linking a file gave, so that the size of the graph is known without a scan.
CREATE TABLE edge_counts (
    file INTEGER NOT NULL,
    origin INTEGER NOT NULL,
    kind TEXT NOT NULL,
    possible INTEGER NOT NULL,
    external INTEGER NOT NULL,
    count INTEGER NOT NULL
);

CREATE TABLE open_sites (
    path TEXT NOT NULL UNIQUE,
    sites BLOB NOT NULL
);

CREATE TABLE flows (
    file INTEGER NOT NULL,
    slot TEXT NOT NULL,
    value TEXT NOT NULL
);

-- What frameworks found in a file, in msgpack: about routers, and about anything else.
CREATE TABLE findings (
    path TEXT NOT NULL UNIQUE,
    routing BLOB NOT NULL,
    others BLOB NOT NULL
);

-- The `Pass` findings of a file, for each `Passed.name` that joining has asked about.
CREATE TABLE passes (
    path TEXT NOT NULL,
    passed TEXT NOT NULL,
    findings BLOB NOT NULL,
    UNIQUE (path, passed)
);

-- Members of `file` that its resolution moved from their `declared` parent to another.
CREATE TABLE adoptions (
    file INTEGER NOT NULL,
    child INTEGER NOT NULL,
    declared INTEGER
);

-- The parts of partial types that resolving `file` took out of `symbols`, since another stands for the type.
CREATE TABLE merged_symbols AS SELECT * FROM symbols WHERE 0;
