// Building elements. Strings become text nodes, so nothing that was pasted is ever read as markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** A box, a picker or a button. @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {number} count */
export const number = (count) => count.toLocaleString("en");
/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
/** @param {number} p */
export const percent = (p) => (p > 0.999 ? ">99.9%" : p < 0.001 ? "<0.1%" : `${(100 * p).toFixed(1)}%`);
/** @param {number} value */
export const signed = (value) => value.toLocaleString("en", { signDisplay: "exceptZero", minimumFractionDigits: 1, maximumFractionDigits: 1 });
/** @param {DayInfo} info */
export const dayLabel = ({ day, date }) => (date ? `${number(day)} · ${date}` : number(day));

/** Such as 3 Nov 2026. @param {string} date @param {Intl.DateTimeFormatOptions} parts */
export const dateLabel = (date, parts = {}) =>
  new Date(date).toLocaleDateString("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone: "UTC", ...parts });

/** @param {string} id @param {() => unknown} work */
export const onClick = (id, work) => byId(id).addEventListener("click", () => work());

/** @param {string} id @param {() => unknown} work */
export function onSubmit(id, work) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    work();
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} label @param {() => unknown} work */
export function button(label, work, className = "") {
  const made = Object.assign(element("button", className, element("bdi", "", label)), { type: "button" });
  made.addEventListener("click", () => work());
  return made;
}

const AVATAR = /avatar [0-9a-f]{12}(?: \(\d+\))?/g;
/** @type {string[]} */
const avatars = [];
/** @param {string | null} player */
export const isAvatar = (player) => Boolean(player) && player?.match(AVATAR)?.[0] === player;
/** A player who is known only by a picture's fingerprint gets a number, for as long as the page is open. @param {string} text */
export const plainNames = (text) => text.replace(AVATAR, (name) => `Unnamed ${avatars.indexOf(name) + 1 || avatars.push(name)}`);

/** @param {string} id @param {string | null | undefined} text */
export function write(id, text) {
  byId(id).textContent = plainNames(text ?? "");
}

/** @param {(Node | string)[]} cells */
export const tableLine = (...cells) =>
  element("tr", "", ...cells.map((cell) => element("td", "", typeof cell === "string" ? element("bdi", "", plainNames(cell)) : cell)));

/** As the colour looks now, for those who have the page read to them. @param {string} mark */
export function colourOf(mark) {
  const isContrast = document.documentElement.classList.contains("contrast");
  return { b: "grey", y: isContrast ? "blue" : "yellow", g: isContrast ? "orange" : "green" }[mark] ?? "another colour";
}

/** @param {string} label @param {Node[]} tiles */
const picture = (label, tiles) => Object.assign(element("div", "row", ...tiles), { role: "img", ariaLabel: label });

/** A row of colours, with a word on it if there is one. @param {string} marks */
export function tileRow(marks, word = "") {
  const tiles = [...marks].map((mark, at) => element("span", `tile ${mark}`, [...word][at] ?? ""));
  return picture(`${word} ${[...marks].map(colourOf).join(", ")}`.trim(), tiles);
}

/** @param {string[]} rows */
export const smallBoard = (rows) => element("div", "board", ...rows.map((marks) => tileRow(marks)));

/** A word whose unknown letters are underscores. @param {string} word @param {string} style */
export function wordRow(word, style) {
  const tiles = [...word].map((letter) => (letter === "_" ? element("span", "tile unknown", "?") : element("span", `tile ${style}`, letter)));
  return picture(word === "_____" ? "hidden" : word.replaceAll("_", " blank "), tiles);
}

/** @param {Node} label @param {number} share @param {string} figure */
export function bar(label, share, figure) {
  const line = element("li", "", label, element("span", "track", element("span", "fill")), element("span", "figure", figure));
  line.style.setProperty("--share", `${100 * share}%`);
  return line;
}

/** @param {Candidate[]} candidates */
export const wordBars = (candidates) => candidates.map(({ word, probability }) => bar(element("b", "", word), probability, percent(probability)));

/** A row with our guess at its word, and that word's chance. @param {string} marks @param {string} [word] @param {number} [chance] */
export function guessedRow(marks, word, chance) {
  const row = tileRow(marks, word);
  if (chance !== undefined && marks !== "ggggg") row.append(element("span", "chance", `${Math.min(Math.round(100 * chance), 99)}%`));
  return row;
}

/** A sentence whose squares are tiles, which follow the chosen colours and stay on one line. @param {string} text */
export const withTiles = (text) =>
  plainNames(text).split(/([⬛🟨🟩]{5})/u).map((part, at) => {
    if (at % 2 === 0) return part;
    const row = tileRow([...part].map((square) => ({ "🟩": "g", "🟨": "y" })[square] ?? "b").join(""));
    return element("span", "squares", row);
  });
