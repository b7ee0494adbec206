// Projects bodies onto the screen. The flat view is the same camera looking straight on, so one painter
// serves both and 3D needs no GPU.

const MARGIN = { x: 100, y: 70 };

/** A few nodes stay near each other, and do not fly to the corners. */
const MAX_SCALE = 2.6;

/** A scene is stretched along one axis to fill the canvas, up to this much. */
const MAX_STRETCH = 1.7;

/** The eye's distance from the centre, in radii of the scene. Nearer gives stronger perspective. */
const EYE_DISTANCE = 3.5;

export const STRAIGHT_ON = { yaw: 0, pitch: 0 };
export const OBLIQUE = { yaw: 0.5, pitch: -0.3 };

/** The centre, eye and scale that fit the bodies into a canvas. */
export function fit(bodies, angles, size) {
  const middle = (axis) =>
    (Math.min(...bodies.map((b) => b[axis])) + Math.max(...bodies.map((b) => b[axis]))) / 2;
  const centre = { x: middle("x"), y: middle("y"), z: middle("z") };
  const reach = Math.max(1, ...bodies.map((b) => Math.hypot(b.x - centre.x, b.y - centre.y, b.z - centre.z)));
  const frame = { centre, eye: EYE_DISTANCE * reach };
  const seen = bodies.map((body) => look(body, frame, angles));
  const extent = (axis) => Math.max(1, ...seen.map((point) => Math.abs(point[axis])));
  const room = (axis, length) => Math.max(length / 2 - MARGIN[axis], length / 4) / extent(axis);
  const [x, y] = [room("x", size.width), room("y", size.height)];
  const most = Math.min(Math.min(x, y) * MAX_STRETCH, MAX_SCALE);
  return { ...frame, scale: { x: Math.min(x, most), y: Math.min(y, most) } };
}

/** A body on the screen. `nearness` is 1 at the centre's depth. Discs grow more slowly than the zoom. */
export function project(body, frame, angles, zoom, size) {
  const { x, y, nearness } = look(body, frame, angles);
  return {
    x: zoom.applyX(size.width / 2 + x * frame.scale.x),
    y: zoom.applyY(size.height / 2 + y * frame.scale.y),
    radius: body.radius * nearness * Math.sqrt(Math.min(frame.scale.x, frame.scale.y) * zoom.k),
    nearness,
  };
}

function look(body, { centre, eye }, { yaw, pitch }) {
  const [x, turned] = rotate(body.x - centre.x, body.z - centre.z, yaw);
  const [y, depth] = rotate(body.y - centre.y, turned, pitch);
  const nearness = eye / (eye + depth);
  return { x: x * nearness, y: y * nearness, nearness };
}

function rotate(a, b, angle) {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return [a * cos - b * sin, a * sin + b * cos];
}
