// The grids that were understood, and those that were skipped.
import { byId, counted, element, number, percent, tileRow } from "./draw.js";

const REASONS = {
  "other game": "from another game or language",
  "other day": "from another day",
  "future day": "from a day that has not come",
  "no day": "without a day, among several days",
  "not five wide": "not five squares wide",
  "impossible row": "with a row that cannot occur",
  "wrong score": "whose rows contradict the score",
  "cut off": "cut off before the end",
  repeat: "repeated, quoted or forwarded",
};

function likelyRows(grid, likely = []) {
  const shown = new Set();
  return grid.map((marks, turn) => {
    const words = likely[turn] ?? [];
    const best = words.find(({ word }) => !shown.has(word)); // nobody types a word twice
    const row = tileRow(marks, best?.word);
    if (best && marks !== "ggggg") {
      shown.add(best.word);
      row.title = words.map(({ word, probability }) => `${word} ${percent(probability)}`).join(", ");
      row.append(element("span", "chance", `${Math.min(Math.round(100 * best.probability), 99)}%`));
    }
    return row;
  });
}

/** With `replays`, each row carries its likeliest word. */
export function showShares(read, replays = []) {
  byId("understood").hidden = !read?.shares.length;
  byId("words-note").hidden = !replays.length;
  const board = ({ rows, player, hard }, at) => {
    const caption = element("figcaption", "", element("bdi", "", player ?? `Grid ${at + 1}`), hard ? " *" : "");
    return element("figure", "board", caption, ...likelyRows(rows, replays[at]?.rows));
  };
  byId("shares").replaceChildren(...(read?.shares ?? []).map(board));
  if (!read) return;
  const more = read.grids - read.shares.length;
  byId("understood-title").textContent = `${counted(read.grids, "grid")} understood`;
  byId("more").textContent = more ? `and ${number(more)} more` : "";
}

export function showSkipped(read) {
  const entry = ([reason, count]) => {
    const examples = read.rejects.filter((reject) => reject.reason === reason);
    const boards = examples.map(({ rows }) => element("div", "board", ...rows.map((marks) => tileRow(marks))));
    return element("li", "", element("b", "", number(count)), ` ${REASONS[reason] ?? reason}`, element("div", "boards", ...boards));
  };
  const entries = Object.entries(read?.skipped ?? {}).map(entry);
  byId("skipped").hidden = !entries.length;
  byId("reasons").replaceChildren(...entries);
}
