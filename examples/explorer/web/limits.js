// Every limit of the front end. Whatever one of them cuts, the page says so.

/** A map splits its largest parts while it stays within this many nodes, whose labels all fit a laptop. */
export const MAP_NODES = 40;

/** Past this many nodes a picture is a hairball, so a view keeps the most connected. */
export const MAX_NODES = 120;

/** Neighbours outside the opened part: enough for context, too few to crowd it. */
export const OUTSIDE_NODES = 10;

/** A view with more links than this draws only each node's strongest at full strength. */
export const PLAIN_LINKS = 60;

/** Rows that a list shows at first, and rows that each "more" adds. */
export const FIRST_ROWS = 8;
export const MORE_ROWS = 200;

/** Lines of source shown at first, and lines that each "more" adds. */
export const FIRST_LINES = 24;
export const MORE_LINES = 1000;

/** Lines of source shown above a cited line. */
export const LINES_ABOVE = 8;

/** Pixels that the panel keeps, that it leaves to the rest of the page, and that an arrow key moves it by. */
export const PANEL = { least: 280, rest: 420, step: 40 };

/** Milliseconds that typing must pause for, before words are looked up. */
export const TYPING_MS = 200;

/** A drawing that is shrunk further cannot be read. */
export const LEAST_SCALE = 0.75;

/** Longer source is not highlighted: that would stall the page. */
export const HIGHLIGHTED_CHARACTERS = 200_000;

export const SEARCH_RESULTS = 30;
export const LABEL_CHARACTERS = 34;

/** Milliseconds between questions to the server, at rest and during a scan. */
export const POLL_MS = 1000;
export const BUSY_POLL_MS = 150;
