// The grids that were understood, and those that were skipped.
import { latestOnly } from "./api.js";
import { button, byId, counted, element, isAvatar, number, percent, plainNames, tileRow } from "./draw.js";
import { editShare } from "./manage.js";
import { onChange, subject } from "./subject.js";

const MOST_BOARDS = 10_000; // the API's limit
const run = latestOnly(byId("understood"));
let read = null;
let isReplayed = false;

const REASONS = {
  "other game": "from another game or language",
  "future day": "from a day that has not come",
  "no day": "without a day, among several days",
  "not five wide": "not five squares wide",
  "impossible row": "with a row that cannot occur",
  "wrong score": "whose rows contradict the score",
  "cut off": "cut off before the end",
  unfinished: "of a game that is not over",
  repeat: "repeated, quoted, forwarded or a player's second",
};

function likelyRows(grid, likely = []) {
  const shown = new Set();
  return grid.map((marks, turn) => {
    const words = likely[turn] ?? [];
    const best = words.find(({ word }) => !shown.has(word)) ?? words[0]; // nobody types a word twice
    const row = tileRow(marks, best?.word);
    if (best && marks !== "ggggg") {
      shown.add(best.word);
      row.title = words.map(({ word, probability }) => `${word} ${percent(probability)}`).join(", ");
      row.append(element("span", "chance", `${Math.min(Math.round(100 * best.probability), 99)}%`));
    }
    return row;
  });
}

const nextLimit = () => Math.min(3 * read.shares.length, read.grids, MOST_BOARDS);

/** With `replays`, each row carries its likeliest word. */
function draw(replays = []) {
  byId("understood").hidden = !read?.shares.length;
  byId("words-note").hidden = !isReplayed;
  byId("words-note").textContent = replays.length ? "Each row shows the word that was most likely typed." : "Guessing the words…";
  const board = ({ id, rows, player, hard }, at) => {
    const caption = element("figcaption", "", element("bdi", "", plainNames(player ?? `Grid ${at + 1}`)), hard ? " *" : "");
    const edit = subject()?.group && button(player && !isAvatar(player) ? "Correct" : "Whose is it?", () => editShare({ day: read.day, id, player }));
    return element("figure", "board", caption, ...likelyRows(rows, replays[at]?.rows), edit || "");
  };
  byId("shares").replaceChildren(...(read?.shares ?? []).map(board));
  if (!read) return;
  const more = nextLimit() - read.shares.length;
  byId("understood-title").textContent = `${counted(read.grids, "grid")} understood`;
  Object.assign(byId("more"), { hidden: !more, textContent: `Show ${number(more)} more` });
}

async function replay(ask) {
  if (isReplayed) draw(await ask("replay", { ...subject(), limit: read.shares.length, mask: true }));
}

async function showMore(ask) {
  showShares(await ask("grids", { ...subject(), limit: nextLimit() }));
  await replay(ask);
}

export function showShares(now) {
  read = now;
  draw();
}

export function setReplayed(now) {
  if (now === isReplayed) return;
  isReplayed = now;
  draw();
  run(now && replay);
}

export function showSkipped(listing) {
  const entry = ([reason, count]) => {
    const examples = listing.rejects.filter((reject) => reject.reason === reason);
    const boards = examples.map(({ rows }) => element("div", "board", ...rows.map((marks) => tileRow(marks))));
    return element("li", "", element("b", "", number(count)), ` ${REASONS[reason] ?? reason}`, element("div", "boards", ...boards));
  };
  const isKept = ([reason]) => reason === "other day"; // the day picker has those
  const entries = Object.entries(listing?.skipped ?? {}).filter((each) => !isKept(each)).map(entry);
  byId("skipped").hidden = !entries.length;
  byId("reasons").replaceChildren(...entries);
}

onChange(() => run());
byId("more").addEventListener("click", () => subject() && run(showMore));
