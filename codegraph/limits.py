"""Every limit, with its reason."""

# Facts

MAX_SIGNATURE_CHARACTERS = 400
"""A signature is one line of an outline; a constant's whole value would drown it."""

GENERATED_HEADER_BYTES = 4096
"""The start of a file in which a generator's notice is looked for. It may follow a licence."""

TRACEBACK_FRAMES = 8
"""Frames cited for a plugin's crash. A walker recurses once for each level of syntax, so the rest repeat."""

# Resolution. Each bound depends on the source alone, so answers do not depend on order or timing.

WIDENING_THRESHOLD = 24
"""Alternatives of an expression past which those of one type are merged, as they multiply along a chain."""

MAX_VALUES = 1024
"""Alternatives of an expression, values in a slot, and slots behind a site. Each costs an edge at every use.

A site past it keeps the targets so far, and its file gets a diagnostic.
"""

MAX_TYPE_DEPTH = 6
"""Nesting of type arguments. A recursive generic would otherwise grow without end. Deeper is unknown."""

MAX_EXTERNAL_STEPS = 3
"""Calls spelled out in an external name. A longer fluent chain keeps the name that it has reached."""

MAX_EXTERNAL_NAME_CHARACTERS = 200
"""Beyond this, a further member replaces the last part of an external name."""

MAX_INFERENCE_DEPTH = 5
"""Nesting to which a parameter's type is matched against an argument. Deeper stays unsettled."""

MAX_STRUCTURAL_MEMBERS = 4
"""Members of an interface that an unrelated class is matched against to learn type arguments."""

MAX_FLOW_VALUES = 64
"""Values and slots followed for a site that is listed as unresolved under its member's name.

A parameter with more says little about any one use, and answers about that name already cite the site.
"""

MAX_FLOW_STEPS = 4
"""Members and calls followed from an untyped parameter. A site past it stays unresolved."""

MAX_FLOW_NESTING = 2
"""Containers, one inside the other, whose items flow into a slot. A call of a deeper item is unresolved."""

NEAR_ANCESTORS = 16
"""Ancestors that a type is related to one by one. It reaches the rest through those, and loses none."""

MIN_GROUPED_READS = 200
"""Reads that many files share, from which they are stored once as a group. Fewer are cheaper to repeat."""

MIN_BARREL_IMPORTS = 16
"""Wildcard imports from which a module's re-exported names are indexed, rather than searched for in each."""

MAX_TRACED_CALLS = 4
"""Nested calls that are entered to find the constant or object that a framework is given."""

MAX_PLACEHOLDER_DEPTH = 4
"""Settings that are filled into one another. One that lies deeper, as in a cycle, is shown as `{?}`."""

MAX_TRACED_TERMS = 2_000
"""Terms followed for one such argument: room for a table of some hundreds of routes."""

MAX_TEXT_CHARACTERS = 100_000
"""The longest text that is worked out for a framework. One that is doubled again and again is unknown."""

MAX_TEXT_CHOICES = 12
"""Branches along which one URL or model is followed. Past this, only what they share is known."""

MAX_FIELD_STEPS = 6
"""Fields, one inside the other, through which a URL or a model is followed. Past this, it is unknown."""

MAX_OPTIONAL_PARTS = 4
"""Optional parts of one route's path, each of which doubles its patterns. Further ones count as required."""

MAX_LOOP_ROUNDS = 1_000
"""Rows of literal tables for which one call in a loop is read. Past this, what they supply is unknown."""

MAX_NAMED_TESTS = 100
"""Tests that one command selects by name. Past this it runs their files whole, or no shell would take it."""

MAX_COMMAND_CHARACTERS = 8000
"""A command that runs tests. Windows' shell takes 8,191; a longer one gives way to one that runs more."""

SHORT_COMMAND_CHARACTERS = 1500
"""One language's commands in a paged answer, which must leave room for the rows."""

MAX_PASSING_DEPTH = 8
"""Callers, one behind the other, through which a router, a path or a query is followed."""

MAX_FORWARDING_CALLERS = 32
"""Callers of one function that each hand on a field of some object, and whose callers are then asked.

Past this, a field is read as its class sets it, or is unknown. Asking would spread through the call graph.
"""

MAX_PASSING_VARIANTS = 2_000
"""Chains of callers for one finding. Past this, what they would supply is shown as unknown."""

MAX_MOUNT_CHAINS = 10_000
"""Steps taken to find the ways to one route. Only routers that all mount each other need more."""

MAX_TAINT_CALLS = 6
"""Callers, one behind the other, that are searched for the source of a dangerous argument."""

SPELLED_TERM_DEPTH = 3
"""Nesting to which a printed term is written out. Deeper parts go by their number."""

MAX_REASON_DEPTH = 12
"""Steps by which a site's derivation is followed back."""

RESOLVER_STACK_FRAMES = 30_000
"""Python frames that resolution may use: room for chains of some thousands of calls."""

# Questions

MAX_NAMED_CANDIDATES = 8
"""Symbols that an error's message names. More would bury the advice."""

MAX_SEARCH_WORDS = 16
"""Words of a search that the store filters by. SQLite bounds the depth of a condition."""

EXPLANATION_SIZES = {"compact": (3, 12, 1000), "standard": (10, 80, 2000), "deep": (None, None, None)}
"""Rows of each list, lines of source, and symbols counted towards impact and tests, in an explanation.

They suit a glance, a screenful, and everything. A count in the thousands already says "most of the code".
"""

ENDPOINT_TREE_DEPTH = 4
"""Levels of an endpoint's call tree: handler, service, repository and driver."""

OVERVIEW_ROWS = 15
"""Rows of each list in an overview, which should fit on a screen or two."""

HISTORY_COMMITS = 500
"""Recent commits that churn and companions are counted over. Older ones say little about today's code."""

COMPANION_COMMITS = 4
COMPANION_SHARE = 0.6
"""A file usually changes with another if it did so this often, and in this share of the other's commits."""

MAX_COMPANION_COMMIT_FILES = 30
"""A larger commit, such as a reformatting, joins files that have nothing to do with each other."""

RISKIEST_ROWS = 5
"""Changed symbols that a review points to first. More would be no shortlist."""

COMMENT_ROWS = 8
"""Rows of each list in a pull-request comment, which nobody reads if it is long."""

NOTES_LOCK_SECONDS = 30
"""The wait for another writer of notes. A write takes milliseconds, so a longer wait means it is stuck."""

IDENTIFYING_FILES = 8
"""Files whose contents identify a restored folder that has no git. One unchanged file among them suffices."""

MAX_REPORT_BYTES = 512 * 2**20
"""A coverage report, which is read into memory. That of a million lines of code is a tenth of this."""

EDIT_AFTER_RUN_SECONDS = 0.1
"""A source file that is this much newer than a report was edited after the run, not copied with it."""

ANCHOR_LINES = 16
"""Lines of a symbol that a note samples, to know it again once it is both edited and moved."""

MIN_SHARED_LINES = 0.5
"""The share of that sample which an edited symbol must keep."""

MIN_DISTINCTIVE_LINES = 3
"""A shorter symbol resembles too many others to be known again when two things about it have changed."""

# Indexing

MAX_FILE_BYTES = 4 * 2**20
"""A source file or manifest. The largest hand-written sources are about 3 MB; past that it is data."""

MAX_FILE_SECONDS = 10.0
"""Processor time to extract one file, which a busy machine does not use up. Real files take a tenth."""

MAX_RESOLUTION_SECONDS = 60.0
"""Processor time to resolve one file, with all that it leads to. It only stops a plugin that loops."""

WALL_SECONDS_PER_SECOND = 3
"""Stretches a limit on processor time into one on the clock, for a plugin that waits without working."""

PROCESSOR_POLL_SECONDS = 0.25
"""How often a worker looks at its own processor time, where the system has no timer for that."""

MAX_EXTRACTION_BYTES = 2 * 2**30
"""Memory of a worker that extracts. A tree takes up to 110 times its source; some small files take all."""

WORKER_STACK_BYTES = 128 * 2**20
"""Bears `RESOLVER_STACK_FRAMES` frames even if each passes through C. Only touched pages cost memory."""

WORKER_IDLE_SECONDS = 600
"""An idle worker waits this long for the next edit, which then need not wait for a process to start."""

MAX_DEFAULT_WORKERS = 8
"""Past this, the one process that writes the index cannot keep up with more workers."""

BATCH_BYTES = 128 * 2**10
"""Input of one job: enough to hide a round trip to a cluster, little enough to share out evenly."""

SHARD_BYTES = 2**20
"""Encoded uses that an executor's host resolves in one go. Neighbours need the same files, so it is long."""

MIN_BULK_SHARE = 0.1
"""The share of all files that must be resolved before reading, or sending, all declarations pays."""

MAX_HOSTED_TABLES = 4
"""Shared tables that an executor's host keeps: those of two builds."""

PIPE_BYTES = 2**20
"""What a worker may have written and still go on working, where the system lets us choose."""

QUEUED_BATCHES = 3
"""Jobs that wait for each worker, so that it is never idle while the caller stores results."""

FILES_PER_WORKER = 50
"""Files that one process handles sooner than another could start."""

RESTS_PER_COLLECTION = 10
"""Edits between a worker's full collections of garbage. Each leaves its resolver, of some megabytes."""

MAX_SPARE_WORKER_BATCHES = 32
"""A worker that shared in more jobs than this has grown large, so a new one waits for the next edit."""

MAX_RESOLVER_BYTES = 24 * 2**20
"""Encoded declarations that a worker's resolver reads before it starts afresh. It holds 30 times that."""

MIN_RESOLVER_FILES = 500
"""Files that a resolver serves all the same, so that reading what they all need is worth its time."""

MIN_WORKER_BYTES = 150 * 2**20
"""The least share of `worker_memory` for one worker: room for the interpreter and a useful resolver."""

IDLE_WORKER_BYTES = 70 * 2**20
"""What a worker holds besides its resolver: the interpreter, grammars and a large repository's tables."""

RESOLVER_GROWTH = 45
"""The bytes that a resolver holds, at worst, for each byte of encoded declarations that it has read."""

MAX_KEPT_DECLARATIONS = 256
"""Files whose decoded declarations a worker keeps for the next edit, which mostly reads the same ones."""

MAX_KEPT_RESOURCES = 256
"""The same for what rules have parsed, such as `.proto` files."""

MAX_SINGLE_QUESTIONS = 300
"""Keys of one table that a worker asks for one by one. An edit needs fewer; a build fetches it whole."""

MIN_RETIRED_FACTS = 1000
"""Earlier versions of files whose facts are kept. A larger repository keeps one for each file."""

MAX_NEIGHBOUR_INDEXES = 16
"""The most recently used indexes in the cache are searched for a start, and for a file's facts."""

MIN_SHARED_FILES = 0.5
"""The share of files that another index must have in common, or building from nothing is as quick."""

UNUSED_INDEX_DAYS = 30
SUPERSEDED_INDEX_DAYS = 7
"""An index goes after so long unused; sooner if another version or plugin set has served its root since."""

MAX_INDEX_VERSIONS = 4
"""Indexes kept for one root. A few installs may take turns; a plugin's author makes one for each edit."""

OLDEST_SQLITE = (3, 32)
"""The first with `iif`."""

FINE_TICK_NS = 100_000_000
COARSE_TICK_NS = 2_000_000_000
"""A file this young may change again within one tick of its file system's clock; FAT's is 2 s."""

PROGRESS_DELAY_SECONDS = 1.0
"""Work that ends sooner than this shows no progress bar."""

MAX_GIT_SECONDS = 60
"""One git command. Listing a million files takes seconds; a pipe in place of a file takes for ever."""

SHEBANG_BYTES = 256
"""The start of a file in which its `#!` line is looked for. Linux reads as much."""

MINIFIED_LINE = 200
"""A file with `.min.` in its name is a build product if its lines average more characters than this."""

MINIFIED_BRACKETS = 5_000
"""With such lines, so is any large file that opens more round brackets than this: it is code, and no data."""

MINIFIED_CHARACTERS = 100_000
"""Large, for that purpose. Real source can hold a chain of some thousands of calls on one line."""

# Display. Only what is shown is cut: an answer, its table and its exports are whole.

REPR_ROWS = 10
"""Rows in the repr of a list or a tree: a third of a terminal."""

REPR_CHARACTERS = 110
"""One value in a repr, or a signature in a table: about a line."""

CELL_CHARACTERS = 64
"""A name or a citation in a table, so that a row's few columns fit side by side."""

HTML_TEXT_CHARACTERS = 1200
"""A docstring, a command or one line of source in a notebook: a paragraph, and no minified file."""

HTML_ROWS = (12, 100)
"""Rows of a table that a notebook shows at once, and after a click. More would swell the saved file."""

HTML_TREE_NODES = 300
"""Nodes of a tree in a notebook, the shallowest first. Branches fold, so it bears more than a table."""

HTML_TREE_LEVELS = 40
"""Deeper branches would be indented off the page."""

HTML_SOURCE_LINES = 200
"""Lines of highlighted source. A longer definition is read in an editor."""

DRAWING_NODES = 36
DRAWING_ARROWS = 40
DRAWING_LAYER_BOXES = 18
"""Past these, a drawing in a notebook's cell cannot be followed by eye, or outgrows a screen."""

DRAWING_WIDTHS = (940, 1200)
"""Pixels of a notebook's cell, and of the widest drawing that is still legible when shrunk to fit one."""

PICTURE_CARDS = 8
PICTURE_LINE_CHARACTERS = 20
"""The cards of a column, and a line of a card's name, at which a feature's seven columns fit a screen."""

PICTURE_DOUBTS = 3
"""In a column that is cut, the cards that only possibly lead to one place, as a hook's users do."""

FEATURE_PAGE_DEPTH = 5
"""Steps from a request up to its page: enough for a generated client, a store and two hooks."""

DRAWING_LABEL_CHARACTERS = 38
"""A box's label. The whole name is in its tooltip."""

MAP_PACKAGES = 28
"""By default a package map goes as deep into the folders as it can with this many boxes."""

# Tools and text

MAX_ANSWER_CHARACTERS = 8000
"""Text for an agent, about 2,000 tokens. It holds a function of 100 lines with its neighbours."""

EARLY_ANSWER_SECONDS = 3.0
"""A first build that is over sooner is waited for, since its answers are whole."""

WAIT_POLL_SECONDS = 0.05
"""How often a call that waits for the index looks whether it can answer early, or must give up."""

MIN_RETRY_SECONDS = 5
"""The shortest wait that an agent is advised. Asking sooner only spends its context."""

STAGE_SHARES = {"extract": 0.35, "resolve": 0.45, "link": 0.2}
"""Each stage's usual share of a build's time, from which the wait is estimated."""

MAX_LINE_CHARACTERS = 1000
"""One line of text for an agent, so that a minified line cannot take the whole answer."""

PAGE_ROWS = 50
"""Rows of an answer unless more are asked for: a tall terminal's worth."""

TEXT_PAGE_ROWS = 200
"""Lines of an answer that is one text, such as a file's facts. They are shorter than rows."""

SYMBOL_PAGE_ROWS = 24
"""Rows about a symbol, which keeps the answer for a typical function under 4,000 characters."""

MAX_NAMES = 20
"""Symbols asked for at once. The headings of more would fill an answer."""

EXCERPT_CHARACTERS = 1500
"""Source is paged in pieces of this size, and a typical function is one piece."""

SNIPPET_CHARACTERS = 120
"""The code or signature that a row quotes. The row cites the place of the rest."""

DOC_CHARACTERS = 400
"""A doc comment shown above a symbol's source: its first paragraph, as a rule."""

MAX_ALIGNED_CHARACTERS = 80
"""A longer cell sticks out of its column rather than pushing every other row off the screen."""

ASIDE_ROWS = 5
"""Examples of what limits an answer, such as unresolved sites. They must not bury the hits."""

OTHER_ROOT_SECONDS = 10
"""How long a miss in one root waits for the others, to say whether they have the name."""

LOG_MEMORY_MINUTES = 30
"""In the log of questions, a check of impact this long before an edit still counts for it."""

INSTRUCTIONS_SECONDS = 1.5
"""How long a server's instructions wait for the index. A client gives up on a slow server."""

# Finding code from words

MAX_LOCATE_CHARACTERS = 100_000
"""A text for `locate`. A long stack trace has a tenth of this; more is refused."""

MAX_LOCATE_WORDS = 32
"""The rarest words of a text that are searched for. Further ones add time, and hardly move a rank."""

LOCATE_CANDIDATES = 300
"""The best matches by BM25 that are ranked again. For 95% of commits they hold a changed function."""

MAX_SCREEN_PLACES = 8
"""A text or a translation key that stands in more places than this does not single out any code."""

CHARACTERS_PER_TOKEN = 3
"""Tokenisers give source code three to four characters a token, so this keeps within a budget."""

CONTEXT_TOKENS, MIN_CONTEXT_TOKENS = 2_000, 100
"""The default budget of `context`, and the least that holds a match and says what is left out."""

CONTEXT_SUBJECTS, CONTEXT_DEPTH = 4, 3
"""The best matches whose surroundings `context` shows, and how many calls away it looks."""
