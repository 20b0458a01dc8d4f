// Building elements. Strings become text nodes, so nothing that was pasted is ever read as markup.

export const COLOURS = { b: "grey", y: "yellow", g: "green", x: "another colour" };

export const byId = (id) => document.getElementById(id);
export const number = (count) => count.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (p) => (p > 0.999 ? ">99.9%" : p < 0.001 ? "<0.1%" : `${(100 * p).toFixed(1)}%`);
export const signed = (value, digits) =>
  value?.toLocaleString("en", { signDisplay: "exceptZero", minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? "";
export const dayLabel = ({ day, date }) => (date ? `${number(day)} · ${date}` : number(day));

export function onSubmit(id, work) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    work();
  });
}

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(label, work, className = "") {
  const made = Object.assign(element("button", className, label), { type: "button" });
  made.addEventListener("click", work);
  return made;
}

const AVATAR = /avatar [0-9a-f]{12}(?: \(\d+\))?/g;
const avatars = [];
export const isAvatar = (player) => player?.match(AVATAR)?.[0] === player && Boolean(player);
/** A player who is known only by a picture's fingerprint gets a number, for as long as the page is open. */
export const plainNames = (text) => text.replace(AVATAR, (name) => `Unnamed ${avatars.indexOf(name) + 1 || avatars.push(name)}`);

export const tableLine = (...cells) =>
  element("tr", "", ...cells.map((cell) => element("td", "", element("bdi", "", typeof cell === "string" ? plainNames(cell) : cell))));

/** On a phone, by the share sheet. Returns whether there is one. */
export function shareOut(content) {
  const hasSheet = matchMedia("(pointer: coarse)").matches && navigator.canShare?.(content);
  if (hasSheet) navigator.share(content).catch(() => {}); // closing it is no error
  return hasSheet;
}

/** The text stays on show, as only a loopback page may write to the clipboard, and the browser may still refuse. */
export async function copy(box, note, more = "") {
  Object.assign(box, { hidden: false }).select();
  note.textContent = `Copy it from here.${more}`;
  if (shareOut({ text: box.value })) return;
  await navigator.clipboard?.writeText(box.value).then(() => (note.textContent &&= `Copied.${more}`), () => {});
}

function picture(label, tiles) {
  return Object.assign(element("div", "row", ...tiles), { role: "img", ariaLabel: label });
}

/** A row of colours, with a word on it if there is one. */
export function tileRow(marks, word = "") {
  const tiles = [...marks].map((mark, at) => element("span", `tile ${mark}`, word[at] ?? ""));
  return picture(`${word} ${[...marks].map((mark) => COLOURS[mark]).join(", ")}`.trim(), tiles);
}

/** A word whose unknown letters are underscores. */
export function wordRow(word, style) {
  const tile = (letter) => (letter === "_" ? element("span", "tile unknown", "?") : element("span", `tile ${style}`, letter));
  return picture(word === "_____" ? "hidden" : word.replaceAll("_", " blank "), [...word].map(tile));
}

export function bar(label, share, figure) {
  const fill = element("span", "fill");
  fill.style.width = `${100 * share}%`;
  return element("li", "", label, element("span", "track", fill), element("span", "figure", figure));
}

export const wordBars = (candidates) =>
  candidates.map(({ word, probability }) => bar(element("b", "", word), probability, percent(probability)));
