// Gives each item of a scene a place and a radius. The forces run to rest at once, so the same scene always
// looks the same and an idle page does no work.

import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY, forceZ } from "d3-force-3d";

const TICKS = 300;
const STEP_WIDTH = 330;

/** A body for each item, by id. Given `earlier` bodies, the picture is adjusted and not made anew. */
export function layOut(scene, dimensions, earlier) {
  const largest = Math.max(...scene.items.map((item) => item.lines), 1);
  const bodies = new Map(
    scene.items.map((item) => {
      const { x, y, z } = earlier?.get(item.node.id) ?? {};
      const radius = item.outside ? 7 : 5 + 19 * Math.sqrt(Math.max(item.lines, 0) / largest);
      return [item.node.id, { item, radius, x, y, z }];
    }),
  );
  const focus = "step" in (scene.items[0] ?? {});
  const room = (body) => body.radius + 16 + Math.min(body.item.label.length, 20) * 1.3;
  // Nothing else holds an item with no links, which would drift far out and shrink the rest of the picture.
  const gravity = (body) => (body.item.weight ? 0.1 : 0.1 * dimensions);
  const simulation = forceSimulation([...bodies.values()], dimensions)
    .stop()
    .alpha(earlier ? 0.2 : 1)
    .force("links", forceLink(springs(scene, bodies)).distance(focus ? 220 : 90))
    .force("charge", forceManyBody().strength(dimensions === 3 ? -700 : -520))
    .force("collide", forceCollide(room).strength(0.9))
    .force("x", forceX((body) => (body.item.step ?? 0) * STEP_WIDTH).strength(focus ? 0.5 : gravity))
    .force("y", forceY().strength(focus ? 0.04 : gravity))
    .force("z", forceZ().strength(gravity));
  simulation.tick(TICKS);
  for (const body of bodies.values()) body.z = dimensions === 3 ? body.z : 0;
  return bodies;
}

/** Strong links pull items together, and so does belonging to the same split part. */
function springs(scene, bodies) {
  const pairs = scene.links.filter((link) => link.strong).map(({ source, target }) => [source, target]);
  const inside = scene.items.filter((item) => !item.outside && item.node.parent !== scene.subject);
  for (const siblings of Map.groupBy(inside, (item) => item.node.parent).values()) {
    const hub = bodies.get(siblings[0].node.parent?.id)?.item ?? siblings[0];
    pairs.push(...siblings.filter((item) => item !== hub).map((item) => [item, hub]));
  }
  return pairs.map(([a, b]) => ({ source: bodies.get(a.node.id), target: bodies.get(b.node.id) }));
}
