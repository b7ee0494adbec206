// The routes that a node, or anything in it, handles or is middleware of.

import { contains } from "../data/model.js";
import { model } from "../data/store.js";
import { CitedRow, figure, IdRow, RouteName, Rows, Section, showRoute } from "../ui/parts.jsx";

export function Routes({ node }) {
  const { routes, byId } = model.value;
  const held = (id) => byId.has(id) && contains(node, byId.get(id));
  const found = routes.filter((route) => [route.handler.id, ...route.middleware].some(held));
  return (
    found.length > 0 && (
      <Section title="Routes" aside={<small>{figure(found.length)}</small>}>
        <Rows of={found}>{(route) => <Route route={route} own={route.handler === node} />}</Rows>
      </Section>
    )
  );
}

/** A handler's `own` route lists its middleware, in running order. */
function Route({ route, own }) {
  return (
    <>
      <CitedRow site={route} onClick={() => showRoute(route)}>
        <RouteName route={route} />
      </CitedRow>
      {own && route.middleware.length > 0 && (
        <div class="nested">
          {route.middleware.map((id) => (
            <IdRow id={id} aside="middleware" />
          ))}
        </div>
      )}
    </>
  );
}
