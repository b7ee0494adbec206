// One box for names and for words. What `locate` finds comes after the names, so that no row moves.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { nodeAt } from "../data/model.js";
import { search } from "../data/search.js";
import { backend, model, tables } from "../data/store.js";
import { SEARCH_RESULTS, TYPING_MS } from "../limits.js";
import { enterPanel } from "../panel/Panel.jsx";
import { kindColour } from "../scene/colours.js";
import { revealOnMap, showPart } from "../scene/current.js";
import { counted, Dot, figure, RouteName, showRoute } from "./parts.jsx";

export function Search() {
  const input = useRef();
  const [text, setText] = useState("");
  const [place, setPlace] = useState(0);
  const named = useMemo(() => search(model.value, tables.value, text), [model.value, tables.value, text]);
  const located = useLocated(named.length < SEARCH_RESULTS ? text.trim() : "");
  const others = (located ?? []).filter(({ node }) => !named.some((result) => result.node === node));
  const shown = [...named, ...others].slice(0, SEARCH_RESULTS);

  useEffect(() => {
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target.matches("input:not([type=checkbox])")) return;
      event.preventDefault();
      input.current.focus();
    });
  }, []);

  function type(value) {
    setText(value);
    setPlace(0);
  }

  function choose({ route, table, node, line }) {
    if (route) showRoute(route);
    else if (table) showPart("feature", `table ${table.name}`, nodeAt(model.value, table));
    else revealOnMap(node, line);
    type("");
    enterPanel();
  }

  function press(event) {
    const move = (by) => setPlace(Math.max(0, Math.min(place + by, shown.length - 1)));
    const action = {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      Enter: () => shown[place] && choose(shown[place]),
      Escape: () => (text ? type("") : input.current.blur()),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  return (
    <div class="search" role="search">
      <input
        ref={input}
        role="combobox"
        aria-label="Search"
        aria-expanded={shown.length > 0}
        aria-controls="results"
        aria-activedescendant={shown[place] && `result-${place}`}
        placeholder="A name, a route, or some words"
        spellcheck={false}
        value={text}
        onInput={(event) => type(event.target.value)}
        onKeyDown={press}
      />
      <kbd>/</kbd>
      <div class="results" hidden={!text.trim()} onMouseDown={(event) => event.preventDefault()}>
        <div id="results" role="listbox" aria-label="Results" tabindex="-1" hidden={!shown.length}>
          {shown.map((result, index) => (
            <Result
              {...result}
              id={`result-${index}`}
              current={index === place}
              onClick={() => choose(result)}
            />
          ))}
        </div>
        <p aria-live="polite">
          {!shown.length && (located ? "Nothing matches." : "Looking…")}
          {named.length > shown.length &&
            `${figure(named.length - shown.length)} more. Add a word to narrow.`}
        </p>
      </div>
    </div>
  );
}

/** The results for some words, or nothing until they come. */
function useLocated(text) {
  const [answer, setAnswer] = useState({});
  useEffect(() => {
    if (!text) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const hits = await backend.locate(text, model.value).catch(() => []);
      if (wanted) setAnswer({ text, hits });
    }, TYPING_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [text]);
  if (answer.text !== text) return null;
  return answer.hits
    .map(({ symbol, line }) => ({ node: model.value.byId.get(symbol), line }))
    .filter(({ node }) => node);
}

function Result({ route, table, node, id, current, onClick }) {
  const keepInSight = (element) => void (current && element?.scrollIntoView({ block: "nearest" }));
  return (
    <div class="row" id={id} role="option" aria-selected={current} ref={keepInSight} onClick={onClick}>
      {route && <RouteName route={route} />}
      {table && <RouteName route={{ method: "table", path: table.name }} />}
      {node && <Dot colour={kindColour(node.kind)} />}
      {node && <span class="name">{node.title}</span>}
      <span class="aside">
        {route?.handler.title ?? (table ? counted(table.routes, "route") : tail(node.file?.id ?? node.id))}
      </span>
    </div>
  );
}

/** The end of a long path is what tells it from others. */
const tail = (path) => path.replace(/^(?:[^/]+\/){2,}(?=[^/]+\/[^/]+\/?$)/, "…/");
