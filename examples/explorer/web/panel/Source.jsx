// Highlighted source. The highlighter gives a tree, and its text goes into text nodes.

import go from "highlight.js/lib/languages/go";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import python from "highlight.js/lib/languages/python";
import typescript from "highlight.js/lib/languages/typescript";
import { createLowlight } from "lowlight";
import { useState } from "preact/hooks";
import { backend } from "../data/store.js";
import { FIRST_LINES, HIGHLIGHTED_CHARACTERS, MORE_LINES } from "../limits.js";
import { counted, More, Section } from "../ui/parts.jsx";
import { useAnswer } from "./answer.js";

const highlighter = createLowlight({ go, java, javascript, python, typescript });

export function Source({ node }) {
  const [shown, setShown] = useState(FIRST_LINES);
  const { value, error } = useAnswer(backend.source, node.file);
  const lines = value?.split("\n").slice(node.start - 1, node.end) ?? [];
  const head = dedent(lines.slice(0, shown));
  return (
    <Section title="Source" aside={<small>{counted(node.lines, "line")}</small>}>
      {error && <p class="muted">{error}</p>}
      {head.length > 0 && (
        <div class="source">
          <pre class="numbers">{head.map((_, index) => node.start + index).join("\n")}</pre>
          <pre>
            <Code text={head.join("\n")} language={node.language} />
          </pre>
        </div>
      )}
      <More left={lines.length - shown} onClick={() => setShown(shown + MORE_LINES)} />
    </Section>
  );
}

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
