// One feature, and the routes and tables from which to start one.

import { backend, model, tables } from "../data/store.js";
import { view } from "../data/view.js";
import { useAnswer } from "../panel/answer.js";
import { showPart } from "../scene/current.js";
import { counted, figure, RouteName, Section } from "../ui/parts.jsx";
import { Board } from "./Board.jsx";

export const Feature = () => <Drawn key={view.feature.value} start={view.feature.value} />;

const Drawn = ({ start }) => <Board answer={useAnswer(backend.feature, start)} />;

export function Features() {
  const pictured = model.value.routes.filter((route) => route.feature);
  const routes = [...new Map(pictured.map((route) => [route.feature, route])).values()];
  return (
    <main class="board">
      <h1>Features</h1>
      <p class="muted">
        {routes.length
          ? "Choose a route or a table, to see it from its pages to its tables."
          : "No route is seen in this repository."}
      </p>
      <div class="lists starts">
        <Section title="Routes" aside={<small>{figure(routes.length)}</small>}>
          {routes.map((route) => (
            <button class="row" onClick={() => showPart("feature", route.feature)}>
              <RouteName route={route} />
              <span class="aside">{route.handler.title}</span>
            </button>
          ))}
        </Section>
        <Section title="Tables" aside={<small>{figure(tables.value.length)}</small>}>
          {tables.value.map(({ name, routes }) => (
            <button class="row" onClick={() => showPart("feature", `table ${name}`)}>
              <code class="name">{name}</code>
              <span class="aside">{counted(routes, "route")}</span>
            </button>
          ))}
        </Section>
      </div>
    </main>
  );
}
