// Confidence by number of grids.
import { counted, number, percent } from "./draw.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [58, 380, 8, 92];

function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

export function drawGrowth(svg, steps) {
  const height = (confidence) => BOTTOM - confidence * (BOTTOM - TOP);
  const points = steps.map(({ confidence }, at) => [
    RIGHT - ((RIGHT - LEFT) * (steps.length - 1 - at)) / Math.max(steps.length - 1, 1),
    height(confidence),
  ]);
  svg.ariaLabel = `Confidence: ${steps.map((step) => `${percent(step.confidence)} after ${counted(step.grids, "grid")}`).join(", ")}`;
  svg.replaceChildren(
    ...[0, 0.5, 1].flatMap((level) => [
      shape("line", { x1: LEFT, x2: RIGHT, y1: height(level), y2: height(level) }),
      shape("text", { x: 18, y: height(level) + 4 }, `${100 * level}%`),
    ]),
    shape("polygon", { points: [[points[0][0], BOTTOM], ...points, [RIGHT, BOTTOM]].join(" ") }),
    shape("polyline", { points: points.join(" ") }),
    ...points.map(([cx, cy]) => shape("circle", { cx, cy, r: 3.5 })),
    ...points.map(([x], at) => shape("text", { x, y: BOTTOM + 19 }, number(steps[at].grids))),
    shape("text", { x: 18, y: BOTTOM + 19 }, "grids"),
  );
}
