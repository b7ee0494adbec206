// All that is known about the selected node, or else about the one that the picture is of.

import { isFolder, isSymbol, within } from "../data/model.js";
import { model } from "../data/store.js";
import { kindColour } from "../scene/colours.js";
import { focus, focused, open, scene, selected } from "../scene/current.js";
import { counted, Dot, figure, NodeRow, Rows, Section } from "../ui/parts.jsx";
import { Calls } from "./Calls.jsx";
import { Connections } from "./Connections.jsx";
import { Effects } from "./Effects.jsx";
import { Flows } from "./Flows.jsx";
import { Figures, Impact } from "./Impact.jsx";
import { Notes } from "./Notes.jsx";
import { Routes } from "./Routes.jsx";
import { Code, Source } from "./Source.jsx";

export function Panel() {
  const node = selected.value ?? scene.value.subject;
  return (
    <aside class="panel" aria-label="Details">
      <div key={node.id}>
        <Heading node={node} />
        <Routes node={node} />
        <Notes node={node} />
        <Flows node={node} />
        {isFolder(node) ? <Contents node={node} /> : <Impact node={node} />}
        {node.file && <Source node={node} />}
        {node.file && <Effects node={node} />}
        <Connections node={node} />
        {node.file && <Calls node={node} />}
        <Diagnostics node={node} />
      </div>
    </aside>
  );
}

function Heading({ node }) {
  const traits = new Set([...node.traits, ...(node.test && node.parent ? ["test"] : [])]);
  const opens = node.children.length > 0 && (focused.value || node !== scene.value.subject);
  return (
    <section>
      <div class="kind">
        <Dot colour={kindColour(node.kind)} />
        <span class="name">{node.parent ? node.kind : "repository"}</span>
        {opens && (
          <button class="button" onClick={() => open(node)}>
            Open
          </button>
        )}
        {node.parent && node !== focused.value && (
          <button class="button" onClick={() => focus(node)}>
            Focus
          </button>
        )}
      </div>
      <h1>{node.title}</h1>
      <p class="place">{isSymbol(node) ? `${node.file.id}:${node.line}` : node.id}</p>
      {[...traits].map((trait) => (
        <span class="chip">{trait}</span>
      ))}
      {node.signature && (
        <pre class="signature">
          <Code text={node.signature} language={node.language} />
        </pre>
      )}
      {node.doc && <p class="doc">{unwrapped(node.doc)}</p>}
    </section>
  );
}

/** Join the lines that were broken only to fit the source. Paragraphs, lists and indented lines keep theirs. */
const unwrapped = (doc) => doc.replace(/(?<=\S)\n(?=[\p{L}(`"'])/gu, " ");

function Contents({ node }) {
  const parts = within(model.value, node);
  const files = parts.filter((part) => part.kind === "file");
  const symbols = parts.filter(isSymbol);
  const used = symbols.filter((symbol) => !symbol.test).map((symbol) => ({ symbol, users: usersOf(symbol) }));
  const ranked = used.filter(({ users }) => users).sort((a, b) => b.users - a.users);
  return (
    <>
      <Section title="Size">
        <Figures
          of={{ files: figure(files.length), symbols: figure(symbols.length), lines: figure(node.lines) }}
        />
      </Section>
      {ranked.length > 0 && (
        <Section title="Most used">
          <Rows of={ranked}>
            {({ symbol, users }) => <NodeRow node={symbol} aside={counted(users, "file")} />}
          </Rows>
        </Section>
      )}
    </>
  );
}

/** The number of other production files that use a symbol by an exact edge. */
function usersOf(symbol) {
  const uses = symbol.incoming.filter(({ possible, source }) => !possible && !source.test);
  return new Set(uses.map((edge) => edge.source.file).filter((file) => file !== symbol.file)).size;
}

function Diagnostics({ node }) {
  const concerns = ([file]) => (isFolder(node) ? file.startsWith(node.id) : file === node.file.id);
  const found = model.value.diagnostics.filter(concerns);
  return (
    found.length > 0 && (
      <Section title="Not fully indexed">
        <Rows of={found}>
          {([file, message]) => (
            <p class="place">
              <b>{file}</b> {message}
            </p>
          )}
        </Rows>
      </Section>
    )
  );
}
