// Highlighted source. The highlighter gives a tree, and its text goes into text nodes.

import go from "highlight.js/lib/languages/go";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import python from "highlight.js/lib/languages/python";
import typescript from "highlight.js/lib/languages/typescript";
import { createLowlight } from "lowlight";
import { useState } from "preact/hooks";
import { backend } from "../data/store.js";
import { view } from "../data/view.js";
import { FIRST_LINES, HIGHLIGHTED_CHARACTERS, LINES_ABOVE, MORE_LINES } from "../limits.js";
import { counted, More, Section } from "../ui/parts.jsx";
import { useAnswer } from "./answer.js";

const highlighter = createLowlight({ go, java, javascript, python, typescript });

/** A cited line is marked, and brought into sight however far down it is. */
export function Source({ node }) {
  const line = Number(view.line.value);
  const cited = node.start <= line && line <= node.end ? line : null;
  return <Listing key={cited} node={node} cited={cited} />;
}

function Listing({ node, cited }) {
  const isFar = cited >= node.start + FIRST_LINES;
  const [skipped, setSkipped] = useState(isFar ? cited - node.start - LINES_ABOVE : 0);
  const [end, setEnd] = useState(skipped + FIRST_LINES);
  const { value, error } = useAnswer(backend.source, node.file);
  const lines = dedent(value?.split("\n").slice(node.start - 1, node.end) ?? []);
  const shown = lines.slice(skipped, end);
  const numbers = shown.map((_, index) => node.start + skipped + index);
  return (
    <Section title="Source" aside={<small>{counted(node.lines, "line")}</small>}>
      {error && <p class="muted">{error}</p>}
      <More left={skipped} word="above" onClick={() => setSkipped(Math.max(0, skipped - MORE_LINES))} />
      {shown.length > 0 && (
        <div class="source" tabindex="0" role="group" aria-label="Lines">
          <pre class="numbers">
            {numbers.map((number) => [
              number === cited ? <mark ref={keepInSight}>{number}</mark> : number,
              "\n",
            ])}
          </pre>
          <pre>
            <Code text={shown.join("\n")} language={node.language} />
          </pre>
        </div>
      )}
      <More left={lines.length - end} onClick={() => setEnd(end + MORE_LINES)} />
    </Section>
  );
}

const keepInSight = (element) => void element?.scrollIntoView({ block: "center" });

export function Code({ text, language }) {
  const plain = !highlighter.registered(language) || text.length > HIGHLIGHTED_CHARACTERS;
  return <code>{plain ? text : highlighter.highlight(language, text).children.map(token)}</code>;
}

const token = ({ value, properties, children }) =>
  value ?? <span class={properties.className.join(" ")}>{children.map(token)}</span>;

function dedent(lines) {
  const margin = lines[0]?.match(/^\s*/)[0];
  return lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line));
}
