// The canvas: it holds the layout and the camera, follows the pointer, and paints only when something changes.

import { drag } from "d3-drag";
import { pointer, select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { fit, OBLIQUE, project, STRAIGHT_ON } from "./camera.js";
import { layOut } from "./layout.js";
import { paint } from "./paint.js";

const GLIDE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 450;
const RADIANS_PER_PIXEL = 0.007;

export class Stage {
  #spots = new Map();
  #glide = { from: new Map(), start: 0 };
  #zoom = zoom().scaleExtent([0.4, 12]);
  #size = { width: 1, height: 1 };
  #canvas;
  #look;
  #bodies;
  #frame;
  #angles;
  #request;

  /** `on` has `hover`, `click` and `open`, which are given the node under the pointer, if there is one. */
  constructor(canvas, on) {
    this.#canvas = canvas;
    const tell = (listener) => (event) => listener(this.#itemAt(pointer(event))?.node ?? null);
    const dragging = drag()
      .container(canvas)
      .clickDistance(3)
      .subject((event) => this.#grab(event))
      .on("drag", (event) => this.#drag(event));
    select(canvas)
      .call(dragging)
      .call(this.#zoom.clickDistance(3).on("zoom", () => this.#repaint()))
      .on("dblclick.zoom", null)
      .on("pointermove", tell(on.hover))
      .on("pointerleave", () => on.hover(null))
      .on("click", tell(on.click))
      .on("dblclick", tell(on.open));
    new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect)).observe(canvas);
  }

  /** Show `look.scene`. An edit or a filter keeps the layout and the camera; another subject resets them. */
  show(look) {
    const before = this.#look;
    this.#look = look;
    if (look.scene !== before?.scene || look.solid !== before.solid) {
      const same = before?.place === look.place && before.solid === look.solid;
      this.#bodies = layOut(look.scene, look.solid ? 3 : 2, same ? this.#bodies : undefined);
      if (same) this.#refit();
      else this.reset();
    }
    this.#repaint();
  }

  /** Put the camera back, so that everything is in sight. */
  reset() {
    this.#angles = { ...(this.#look.solid ? OBLIQUE : STRAIGHT_ON) };
    this.#refit();
    select(this.#canvas).call(this.#zoom.transform, zoomIdentity);
  }

  #refit() {
    this.#frame = fit([...this.#bodies.values()], this.#angles, this.#size);
    const from = new Map([...this.#spots].map(([item, spot]) => [item.node.id, spot]));
    this.#glide = { from, start: performance.now() };
  }

  #resize({ width, height }) {
    this.#size = { width, height };
    if (!this.#look) return;
    this.#spots = new Map();
    this.#refit();
    this.#repaint();
  }

  #itemAt([x, y]) {
    const under = [...this.#spots].filter(
      ([, spot]) => Math.hypot(spot.x - x, spot.y - y) <= spot.radius + 4,
    );
    return under.sort((a, b) => b[1].nearness - a[1].nearness)[0]?.[0];
  }

  /** A drag turns a solid scene and moves a node of a flat one. With no subject, it is left to pan. */
  #grab({ x, y, sourceEvent }) {
    if (sourceEvent.shiftKey || sourceEvent.touches?.length > 1) return null;
    return this.#look.solid ? {} : this.#itemAt([x, y]);
  }

  #drag({ subject, dx, dy }) {
    if (this.#look.solid) {
      this.#angles.yaw += dx * RADIANS_PER_PIXEL;
      this.#angles.pitch += dy * RADIANS_PER_PIXEL;
    } else if (this.#bodies.has(subject.node.id)) {
      const body = this.#bodies.get(subject.node.id);
      const { k } = zoomTransform(this.#canvas);
      body.x += dx / (this.#frame.scale.x * k);
      body.y += dy / (this.#frame.scale.y * k);
    }
    this.#repaint();
  }

  #repaint() {
    cancelAnimationFrame(this.#request);
    this.#request = requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    const left = Math.max(0, 1 - (performance.now() - this.#glide.start) / GLIDE_MS) ** 3;
    this.#spots = new Map([...this.#bodies.values()].map((body) => [body.item, this.#spot(body, left)]));
    this.#canvas.width = this.#size.width * devicePixelRatio;
    this.#canvas.height = this.#size.height * devicePixelRatio;
    const context = this.#canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    paint(context, this.#spots, this.#look);
    this.#canvas.ariaBusy = left > 0;
    if (left) this.#repaint();
  }

  /** Where a body is now, with a share of its glide `left`. A part starts from the node that held it. */
  #spot(body, left) {
    const spot = project(body, this.#frame, this.#angles, zoomTransform(this.#canvas), this.#size);
    const { id, parent } = body.item.node;
    const from = this.#glide.from.get(id) ?? this.#glide.from.get(parent?.id) ?? { ...spot, radius: 0 };
    for (const part of ["x", "y", "radius"]) spot[part] += (from[part] - spot[part]) * left;
    return spot;
  }
}
