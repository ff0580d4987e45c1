// The scene as a player would see it. Each object is a unit cube with a face on its front and an
// arrow on its top, so that a quarter turn shows, and an outline where it was a frame ago. Only
// recorded frames are drawn, with nothing in between. One camera serves all of an effect's
// variants, so their stages can be compared by eye.
"use strict";

/**
 * @typedef {number[]} Vector In Unity's axes: x right, y up, z away.
 * @typedef {{viewBox: number[], floor: number, middle: Vector, reach: number}} Camera
 */

const cameraYaw = 0.42;
const cameraPitch = 0.4;
const trailLength = 40;
/** Beyond this, a position is too large for a browser to draw. */
const farthest = 1e6;

/** To the screen: right, down, and depth. @param {Vector} point @returns {Vector} */
function project([x, y, z]) {
  const away = z * Math.cos(cameraYaw) - x * Math.sin(cameraYaw);
  return [
    x * Math.cos(cameraYaw) + z * Math.sin(cameraYaw),
    -(y * Math.cos(cameraPitch) + away * Math.sin(cameraPitch)),
    away * Math.cos(cameraPitch) - y * Math.sin(cameraPitch),
  ];
}

/** @param {Vector} a @param {Vector} b @returns {Vector} */
function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** @param {Vector} vector @param {number[]} quaternion @returns {Vector} */
function rotate(vector, quaternion) {
  const once = cross(quaternion, vector);
  const twice = cross(quaternion, once);
  return vector.map((part, i) => part + 2 * (quaternion[3] * once[i] + twice[i]));
}

/** A mirrored cube is drawn as its plain self. @param {SceneObject} object @param {Vector} local */
function toWorld(object, local) {
  const scaled = local.map((part, i) => part * Math.abs(object.scale[i]));
  return rotate(scaled, object.rotation).map((part, i) => part + object.position[i]);
}

/** @param {SceneObject} object */
function isDrawable({position, rotation, scale, color}) {
  return [...position, ...rotation, ...scale, ...color].every(
    (part) => Number.isFinite(part) && Math.abs(part) < farthest);
}

const cubeCorners = [-0.5, 0.5].flatMap(
  (x) => [-0.5, 0.5].flatMap((y) => [-0.5, 0.5].map((z) => [x, y, z])));

/** Outlines on a side of the cube, as pairs of coordinates from -0.5 to 0.5. */
const outlines = {
  side: [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
  arrow: [[0, -0.32], [0.26, 0.24], [0, 0.1], [-0.26, 0.24]],
  leftEye: [[-0.26, 0], [-0.12, 0], [-0.12, 0.22], [-0.26, 0.22]],
  rightEye: [[0.12, 0], [0.26, 0], [0.26, 0.22], [0.12, 0.22]],
  ear: [[-0.1, -0.02], [0.1, -0.02], [0.1, 0.2], [-0.1, 0.2]],
  mouth: [[-0.22, -0.16], [-0.12, -0.28], [0.12, -0.28], [0.22, -0.16]],
};

/** @type {{at: (u: number, v: number) => Vector, marks: number[][][]}[]} */
const cubeSides = [
  {at: (u, v) => [u, v, -0.5], marks: [outlines.leftEye, outlines.rightEye, outlines.mouth]},
  {at: (u, v) => [u, 0.5, v], marks: [outlines.arrow]},
  {at: (u, v) => [u, v, 0.5], marks: []},
  {at: (u, v) => [u, -0.5, v], marks: []},
  {at: (u, v) => [0.5, v, u], marks: [outlines.ear]},
  {at: (u, v) => [-0.5, v, u], marks: [outlines.ear]},
];

/** @param {Vector[]} points */
function pointList(points) {
  return points.map((point) => project(point).slice(0, 2).join(",")).join(" ");
}

/** Frames all that any variant ever shows. @param {Effect} effect @returns {Camera} */
function aimCamera(effect) {
  const objects = effect.tables.scenes.flatMap((scene) => scene.objects).filter(isDrawable);
  const corners = objects.flatMap((object) => cubeCorners.map((local) => toWorld(object, local)));
  if (corners.length === 0) corners.push(...cubeCorners);
  /** @param {Vector[]} points @param {number} axis */
  const range = (points, axis) => points.reduce(
    ([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])],
    [Infinity, -Infinity]);

  const [[left, right], [top, bottom]] = [0, 1].map((axis) => range(corners.map(project), axis));
  const width = Math.max(right - left, 1) * 1.2;
  const height = Math.max(bottom - top, 1) * 1.3;
  const world = [0, 1, 2].map((axis) => range(corners, axis));
  return {
    viewBox: [(left + right - width) / 2, (top + bottom - height) / 2, width, height],
    floor: world[1][0],
    middle: world.map(([low, high]) => (low + high) / 2),
    reach: Math.max(width, height),
  };
}

/** A square is one unit, or a power of ten of them in a large scene. @param {Camera} camera */
function drawFloor({floor, middle, reach}) {
  const square = 10 ** Math.max(0, Math.floor(Math.log10(reach / 2)));
  const [x, , z] = middle.map((part) => (Math.round(part / square) + 0.5) * square);
  const squares = Math.ceil(4 * reach / square);
  const far = squares * square;
  let path = "";
  for (let i = -squares; i <= squares; ++i) {
    path += `M${pointList([[x + i * square, floor, z - far], [x + i * square, floor, z + far]])}`;
    path += `M${pointList([[x - far, floor, z + i * square], [x + far, floor, z + i * square]])}`;
  }
  return svg("path", {class: "floor", d: path});
}

/**
 * Its edges stay when it fades, so that it can still be found. A ghost is only its edges.
 * @param {SceneObject} object @param {"cube" | "ghost"} kind
 */
function drawCube(object, kind) {
  const cube = svg("g", {class: kind, "fill-opacity": clamp(object.color[3], 0, 1)});
  for (const {at, marks} of cubeSides) {
    const normal = rotate(at(0, 0).map((part) => 2 * part), object.rotation);
    if (project(normal)[2] >= 0) continue;
    const light = 0.7 + 0.3 * normal[1] - 0.17 * normal[2] - 0.1 * normal[0];
    const shade = object.color.slice(0, 3).map((part) => clamp(part * light, 0, 1) * 255);
    /** @param {number[][]} outline */
    const points = (outline) => pointList(outline.map(([u, v]) => toWorld(object, at(u, v))));
    cube.append(svg("polygon", {points: points(outlines.side), fill: `rgb(${shade.join(" ")})`}),
                ...marks.map((mark) => svg("polygon", {class: "mark", points: points(mark)})));
  }
  return cube;
}

/** @param {SceneObject} object @param {Camera} camera */
function drawShadow(object, camera) {
  const [x, , z] = object.position;
  const [cx, cy] = project([x, camera.floor, z]);
  const rx = 0.45 * (Math.abs(object.scale[0]) + Math.abs(object.scale[2]));
  const opacity = clamp(object.color[3], 0, 1);
  return svg("ellipse", {class: "shadow", cx, cy, rx, ry: rx * Math.sin(cameraPitch), opacity});
}

/** A ring round an object that is too small to see. @param {SceneObject} object @param {Camera} camera */
function drawLocator({position, scale}, {viewBox}) {
  const [cx, cy] = project(position);
  const r = Math.max(viewBox[2] / 3, viewBox[3]) / 16;
  return Math.max(...scale.map(Math.abs)) < r / 2 && svg("circle", {class: "locator", cx, cy, r});
}

class StageView {
  /** @param {Effect} effect @param {Variant} variant @param {Camera} camera */
  constructor(effect, variant, camera) {
    this.scenes = variant.frames.map((frame) => effect.tables.scenes[frame.scene]);
    this.camera = camera;
    this.actors = svg("g", {});
    this.caption = html("p", "caption");
    this.text = html("p", "text");
    this.log = html("ol", "log");
    const picture = svg("svg", {viewBox: camera.viewBox.join(" "), "aria-hidden": "true"});
    picture.append(drawFloor(camera), this.actors);
    this.element = html("div", "stage", picture, this.caption, this.text, this.log);
  }

  /** @param {Moment} moment */
  show(moment) {
    const past = this.scenes.slice(0, moment.wholeFrames).slice(-trailLength);
    const scene = past.at(-1);
    this.showLog(moment);
    if (!scene) {
      for (const part of [this.actors, this.text]) fill(part, []);
      const recorded = this.scenes.length > 0;
      return fill(this.caption, [recorded ? "Frame 1 is not over yet." : "No frame was recorded."]);
    }

    const objects = scene.objects.filter(isDrawable);
    objects.sort((a, b) => project(b.position)[2] - project(a.position)[2]);
    const trail = past.map((earlier) => earlier.objects[0]).filter(isDrawable);
    const [before, now] = trail.slice(-2);
    const moved = now && moment.wholeFrames <= this.scenes.length &&
                  `${[before.position, before.scale]}` !== `${[now.position, now.scale]}`;
    fill(this.actors, [
      ...objects.map((object) => drawShadow(object, this.camera)),
      svg("polyline", {class: "trail", points: pointList(trail.map(({position}) => position))}),
      moved && drawCube(before, "ghost"),
      ...objects.map((object) => drawCube(object, "cube")),
      ...objects.map((object) => drawLocator(object, this.camera)),
    ]);

    const lost = objects.length < scene.objects.length;
    fill(this.caption, [scene.caption.join("\n"), lost && "\n(cannot be drawn)",
                        moment.wholeFrames < moment.frame && `\n(after frame ${moment.wholeFrames})`]);
    const labelled = scene.objects.filter(({text}) => text);
    fill(this.text, [labelled.map(({name, text}) => name ? `${name}: ${text}` : text).join("\n")]);
  }

  /** The latest lines, each with its frame. @param {Moment} moment */
  showLog(moment) {
    fill(this.log, moment.log.slice(-100).map(({frame, text}) => html(
      "li", classes({fresh: frame === moment.frame}), html("small", "", `${frame}`), text)));
    this.log.scrollTop = this.log.scrollHeight;
  }
}
