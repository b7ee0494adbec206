// All that is known about the selected node, or else about the one that the picture is of.

import { useLayoutEffect, useRef } from "preact/hooks";
import { isFolder, isSymbol, membersOf, within } from "../data/model.js";
import { backend, model } from "../data/store.js";
import { kindColour } from "../scene/colours.js";
import { focus, focused, open, part, scene, selected, showPart } from "../scene/current.js";
import { counted, Dot, figure, NodeRow, Rows, Section } from "../ui/parts.jsx";
import { Calls } from "./Calls.jsx";
import { Connections } from "./Connections.jsx";
import { Effects } from "./Effects.jsx";
import { Flows } from "./Flows.jsx";
import { Impact } from "./Impact.jsx";
import { Notes } from "./Notes.jsx";
import { Routes } from "./Routes.jsx";
import { Code, Source } from "./Source.jsx";

/** Put the keyboard in the panel, once it shows what was chosen. */
export const enterPanel = () => setTimeout(() => document.querySelector(".panel")?.focus());

export function Panel() {
  const node = selected.value ?? scene.value.subject;
  const panel = useRef();
  const clicked = useRef();
  useLayoutEffect(() => {
    panel.current.scrollTop = 0;
    // The row that led here is gone, and the keyboard's place with it.
    if (clicked.current && document.activeElement === document.body)
      panel.current.focus({ preventScroll: true });
  }, [node.id]);

  /** The first half of a double click may put something else under the pointer. */
  function dropStrayClick(event) {
    if (event.detail < 2 || event.target === clicked.current) return void (clicked.current = event.target);
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <aside class="panel" aria-label="Details" tabindex="-1" ref={panel} onClickCapture={dropStrayClick}>
      <div key={node.id}>
        <Heading node={node} />
        <Routes node={node} />
        <Notes node={node} />
        <Flows node={node} />
        {isFolder(node) ? <Contents node={node} /> : <Impact node={node} />}
        {node.file && <Source node={node} />}
        {isSymbol(node) && <Members node={node} />}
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
  const onMap = part.value === "map";
  const opens = membersOf(node).length > 0 && (!onMap || focused.value || node !== scene.value.subject);
  const hasFeature =
    isSymbol(node) && !node.test && model.value.routes.length > 0 && backend.hasFeature(node.id);
  return (
    <section>
      <div class="kind">
        <Dot colour={kindColour(node.kind)} />
        <span class="name">{node.parent ? node.kind : "repository"}</span>
        {hasFeature && (
          <button class="button" onClick={() => showPart("feature", node.id, node)}>
            Feature
          </button>
        )}
        {opens && (
          <button class="button" onClick={() => open(node)}>
            Open
          </button>
        )}
        {node.parent && (!onMap || node !== focused.value) && (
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
      {node.doc && (
        <p class="doc" tabindex="0">
          {unwrapped(node.doc)}
        </p>
      )}
    </section>
  );
}

/** Join the lines that were broken only to fit the source. Paragraphs, lists and indented lines keep theirs. */
const unwrapped = (doc) => doc.replace(/(?<=\S)\n(?=[\p{L}(`"'])/gu, " ");

function Members({ node }) {
  const members = membersOf(node);
  return (
    members.length > 0 && (
      <Section title="Members" aside={<small>{figure(members.length)}</small>}>
        <Rows of={members}>
          {(member) => (
            <NodeRow
              node={member}
              label={member.label}
              aside={member.file !== node.file && member.file.name}
            />
          )}
        </Rows>
      </Section>
    )
  );
}

function Contents({ node }) {
  const parts = within(model.value, node);
  const files = parts.filter((part) => part.kind === "file");
  const symbols = parts.filter(isSymbol);
  const used = symbols.filter((symbol) => !symbol.test).map((symbol) => ({ symbol, users: usersOf(symbol) }));
  const ranked = used.filter(({ users }) => users).sort((a, b) => b.users - a.users);
  return (
    <>
      <Section title="Size">
        <div class="figures">
          {Object.entries({ files: files.length, symbols: symbols.length, lines: node.lines }).map(
            ([label, number]) => (
              <p>
                <b>{figure(number)}</b> {label}
              </p>
            ),
          )}
        </div>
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
