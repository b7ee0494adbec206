import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { search } from "../data/search.js";
import { model } from "../data/store.js";
import { SEARCH_RESULTS } from "../limits.js";
import { kindColour } from "../scene/colours.js";
import { reveal } from "../scene/current.js";
import { Dot, figure } from "./parts.jsx";

export function Search() {
  const input = useRef();
  const [text, setText] = useState("");
  const [place, setPlace] = useState(0);
  const found = useMemo(() => search(model.value, text), [model.value, text]);
  const shown = found.slice(0, SEARCH_RESULTS);

  useEffect(() => {
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target === input.current) return;
      event.preventDefault();
      input.current.focus();
    });
  }, []);

  function type(value) {
    setText(value);
    setPlace(0);
  }

  function finish(node) {
    if (node) reveal(node);
    type("");
    input.current.blur();
  }

  function press(event) {
    const move = (by) => setPlace(Math.max(0, Math.min(place + by, shown.length - 1)));
    const action = {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      Enter: () => shown[place] && finish(shown[place]),
      Escape: () => finish(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  return (
    <div class="search">
      <input
        ref={input}
        role="combobox"
        aria-label="Search"
        aria-expanded={Boolean(text)}
        placeholder="Search symbols, files and routes"
        spellcheck={false}
        value={text}
        onInput={(event) => type(event.target.value)}
        onKeyDown={press}
      />
      <kbd>/</kbd>
      {text && (
        <div class="results" role="listbox" onMouseDown={(event) => event.preventDefault()}>
          {shown.map((node, index) => (
            <Result node={node} current={index === place} onClick={() => finish(node)} />
          ))}
          {!found.length && <p>Nothing matches.</p>}
          {found.length > shown.length && (
            <p>{figure(found.length - shown.length)} more. Add a word to narrow.</p>
          )}
        </div>
      )}
    </div>
  );
}

function Result({ node, current, onClick }) {
  const keepInSight = (element) => void (current && element?.scrollIntoView({ block: "nearest" }));
  return (
    <div class="row" role="option" aria-selected={current} ref={keepInSight} onClick={onClick}>
      <Dot colour={kindColour(node.kind)} />
      <span class="name">{node.title}</span>
      {node.routes.length > 0 && <code class="name muted">{node.routes[0].path}</code>}
      <span class="aside">{node.file?.id ?? node.id}</span>
    </div>
  );
}
