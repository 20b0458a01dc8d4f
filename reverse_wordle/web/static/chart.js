// Plots of a player's games.
import { bar, dateLabel, element, number } from "./draw.js";

const RIGHT = 380;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {string | number} text */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = String(text);
  return made;
}

/** The score and the expected score, each as a mean over the last games. Returns how many. @param {Element} svg @param {RatedGame[]} games */
export function drawTrend(svg, games) {
  const span = Math.max(Math.round(games.length / 8), 1);
  /** @param {"score" | "expected"} field */
  const smooth = (field) => games.flatMap(({ day }, at) => {
    const values = games.slice(Math.max(at + 1 - span, 0), at + 1).map((game) => game[field]).filter((value) => value !== null);
    return at + 1 >= span && values.length ? [[day, values.reduce((sum, value) => sum + value) / values.length]] : [];
  });
  const lines = { score: smooth("score"), expected: smooth("expected") };
  if (!games.length) return span;
  const values = Object.values(lines).flat().map(([, value]) => value);
  const low = Math.floor(Math.min(...values));
  const high = Math.max(Math.ceil(Math.max(...values)), low + 1);
  const [first, last] = [lines.score[0][0], games[games.length - 1].day];
  /** @param {number[]} point */
  const place = ([day, value]) => [40 + (340 * (day - first)) / Math.max(last - first, 1), 150 - (140 * (value - low)) / (high - low)];
  svg.ariaLabel = `Mean score: ${lines.score[0][1].toFixed(1)} at first, and ${lines.score[lines.score.length - 1][1].toFixed(1)} lately`;
  svg.replaceChildren(
    ...Array.from({ length: high - low + 1 }, (_, step) => place([first, low + step])[1]).flatMap((y, step) => [
      shape("line", { x1: 40, x2: RIGHT, y1: y, y2: y }),
      shape("text", { x: 18, y: y + 4 }, low + step),
    ]),
    ...Object.entries(lines).map(([name, line]) => shape("polyline", { class: name, points: line.map(place).join(" ") })),
    ...lines.score.slice(-1).map(place).map(([cx, cy]) => shape("circle", { cx, cy, r: 3.5 })),
    ...games.filter(({ day }) => day === first || day === last).map(({ day, date }) =>
      shape("text", { x: place([day, low])[0], y: 172, class: day === first ? "first" : "last" }, date ? dateLabel(date) : `Day ${number(day)}`)),
  );
  return span;
}

/** @param {Element} list @param {RatedGame[]} games */
export function drawScores(list, games) {
  const counts = [..."123456X"].map((label, at) => ({ label, count: games.filter(({ score }) => score === at + 1).length }));
  const most = Math.max(...counts.map(({ count }) => count), 1);
  list.replaceChildren(...counts.map(({ label, count }) => bar(element("b", "", label), count / most, number(count))));
}
