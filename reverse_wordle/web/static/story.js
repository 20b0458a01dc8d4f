// How the word follows from the squares: step by step, and why it is not another.
import { act, messageOf, Refusal } from "./api.js";
import { bar, button, byId, control, element, onClick, onSubmit, percent, plainNames, tileRow, write } from "./draw.js";
import { disclose } from "./morning.js";
import { state, update, watch } from "./state.js";

const LINE_REM = 2.5; // the height of a leading word

/** Each word keeps its line from step to step, so that it is seen to rise and fall. @type {Map<string, HTMLElement>} */
const lines = new Map();

/** @param {string[]} rows @param {string[] | null} words */
const rowsWith = (rows, words) => rows.map((marks, at) => tileRow(marks, words?.[at]));

/** @param {Candidate[]} leaders */
function drawLeaders(leaders) {
  for (const [word, line] of lines) line.inert = !leaders.some((each) => each.word === word);
  for (const [at, { word, probability }] of leaders.entries()) {
    const line = lines.get(word) ?? byId("ranking").appendChild(bar(button(word, () => askWhy(word.includes("*") ? "" : word)), 0, ""));
    lines.set(word, line);
    line.style.translate = `0 ${at * LINE_REM}rem`;
    line.style.setProperty("--share", `${100 * probability}%`);
    line.lastChild?.replaceWith(element("span", "figure", percent(probability)));
  }
}

function drawChapter() {
  const [story, step] = [state.morning?.story ?? [], Number(control("chapter").value)];
  const { sentence = "", leaders = [], player = null, rows = [], words = null } = story[step] ?? {};
  const caption = element("figcaption", "", element("bdi", "", plainNames(player ?? `Grid ${step}`)));
  byId("scene-board").replaceChildren(...(rows.length ? [caption, ...rowsWith(rows, words)] : []));
  write("sentence", sentence);
  drawLeaders(leaders);
  control("earlier").disabled = step === 0;
  write("later", step < story.length - 1 ? "Next" : "Start");
}

/** It opens at the end, with the verdict's own words. */
function drawStory() {
  const story = state.morning?.story ?? [];
  byId("evidence").hidden = !story.length;
  lines.clear();
  byId("ranking").replaceChildren();
  control("chapter").max = String(Math.max(story.length - 1, 0));
  control("chapter").value = control("chapter").max;
  control("rival-word").value = "";
  drawChapter();
}

/** @param {number} change */
function step(change) {
  control("chapter").value = String((Number(control("chapter").value) + change) % (state.morning?.story.length ?? 1));
  drawChapter();
}

function drawWhy() {
  const why = state.morning?.why;
  if (!why) return byId("reasons-why").replaceChildren();
  /** @param {string} word @param {string[]} rows @param {string[] | null} words */
  const side = (word, rows, words) => element("figure", "board", element("figcaption", "", `If it is ${word.toUpperCase()}`), ...rowsWith(rows, words));
  const pairs = why.telling.map((at) => why.grids[at]).flatMap(({ player, rows, words, rival_words, reason }) => [
    element("p", "", element("b", "", element("bdi", "", plainNames(player ?? "Somebody")), ": "), reason),
    element("div", "boards", side(why.ours, rows, words), side(why.word, rows, rival_words)),
  ]);
  const told = element("p", "", plainNames(why.sentences.join(" ")));
  byId("reasons-why").replaceChildren(element("h2", "", `Why not ${why.word.toUpperCase()}?`), told, ...pairs);
  told.scrollIntoView({ block: "nearest" });
}

/** @param {string} why */
function askWhy(why) {
  update({ notes: [], isPostponed: true }); // they would cover the answer
  act(() => state.disclosure.reveal && disclose({}, { why }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    byId("reasons-why").replaceChildren(element("p", "error", messageOf(error)));
  }));
}

watch(() => [JSON.stringify(state.morning?.story), state.isContrast], drawStory);
watch(() => [state.morning?.why, state.morning?.story.length], drawWhy);
control("chapter").addEventListener("input", drawChapter);
onClick("earlier", () => step(-1));
onClick("later", () => step(1));
onSubmit("why", () => askWhy(control("rival-word").value.trim()));
