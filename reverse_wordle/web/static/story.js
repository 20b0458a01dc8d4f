// How the word follows from the squares: step by step, and why it is not another.
import { act, messageOf, Refusal } from "./api.js";
import { bar, button, byId, control, counted, element, guessedRow, number, onClick, onSubmit, percent, plainNames, withTiles, write } from "./draw.js";
import { disclose } from "./morning.js";
import { state, update, watch } from "./state.js";

const LINE_REM = 2.5; // the height of a leading word

/** Each word keeps its line from step to step, so that it is seen to rise and fall. @type {Map<string, HTMLElement>} */
const lines = new Map();

/** @param {string[]} rows @param {string[] | null} words @param {number[]} chances */
const rowsWith = (rows, words, chances = []) => rows.map((marks, at) => guessedRow(marks, words?.[at], chances[at]));

/** @param {Candidate[]} leaders */
function drawLeaders(leaders) {
  for (const [word, line] of lines) line.inert = !leaders.some((each) => each.word === word);
  for (const [at, { word, probability }] of leaders.entries()) {
    const line = lines.get(word) ?? byId("ranking").appendChild(bar(button(word, () => askWhy(word)), 0, ""));
    lines.set(word, line);
    line.style.translate = `0 ${at * LINE_REM}rem`;
    line.style.setProperty("--share", `${100 * probability}%`);
    line.lastChild?.replaceWith(element("span", "figure", percent(probability)));
  }
}

/** A count of words, which opens their list. @param {string} answer @param {number} count @param {string[]} words */
function wordList(answer, count, words) {
  const more = count > words.length ? `, and ${number(count - words.length)} more` : "";
  const title = `${counted(count, "word")} can give that row under ${answer.toUpperCase()}`;
  return count ? element("details", "quiet", element("summary", "", title), element("p", "", words.join(", ") + more)) : "";
}

/** The facts that decided it are a step of their own. */
const lastStep = () => Math.max((state.morning?.story.length ?? 0) - (state.morning?.decided.length ? 0 : 1), 0);

function drawChapter() {
  const [{ story = [], decided = [] } = {}, step] = [state.morning ?? undefined, Number(control("chapter").value)];
  const { sentence = "What decided it:", name = "", rows = [], words = null, chances = [], fact = null } = story[step] ?? {};
  const caption = element("figcaption", "", element("bdi", "", plainNames(name)));
  byId("scene-board").replaceChildren(...(rows.length ? [caption, ...rowsWith(rows, words, chances)] : []));
  byId("sentence").replaceChildren(...withTiles(sentence));
  const lists = fact ? [wordList(fact.word, fact.count, fact.all_words), wordList(fact.rival, fact.rival_count, fact.all_rival_words)] : [];
  byId("facts").replaceChildren(...(story[step] ? lists : decided.map((each) => element("p", "", ...withTiles(each)))));
  drawLeaders((story[step] ?? story.at(-1))?.leaders ?? []);
  byId("story-mask").hidden = !/\w\*/.test(byId("evidence").textContent ?? "");
  control("earlier").disabled = step === 0;
  write("later", step < lastStep() ? "Next" : "Start");
}

function drawStory() {
  const story = state.morning?.story ?? [];
  byId("evidence").hidden = !story.length;
  lines.clear();
  byId("ranking").replaceChildren();
  control("chapter").max = String(lastStep());
  control("chapter").value = "1"; // the first grid
  control("rival-word").value = "";
  drawChapter();
}

/** @param {number} change */
function step(change) {
  control("chapter").value = String((Number(control("chapter").value) + change) % (lastStep() + 1));
  drawChapter();
}

function drawWhy() {
  const why = state.morning?.why;
  if (!why) return byId("reasons-why").replaceChildren();
  /** @param {string} word @param {string[]} rows @param {string[] | null} words */
  const side = (word, rows, words) => element("figure", "board", element("figcaption", "", `If it is ${word.toUpperCase()}`), ...rowsWith(rows, words));
  const pairs = why.telling.map((at) => why.grids[at]).flatMap(({ name, rows, words, rival_words, reason }) => [
    element("p", "", element("b", "", element("bdi", "", plainNames(name)), ": "), ...withTiles(reason)),
    element("div", "boards", side(why.ours, rows, words), side(why.word, rows, rival_words)),
  ]);
  const told = element("p", "", ...withTiles(why.sentences.join(" ")));
  byId("reasons-why").replaceChildren(element("h2", "", why.heading), told, ...pairs);
  byId("story-mask").hidden &&= !/\w\*/.test(byId("reasons-why").textContent ?? "");
  told.scrollIntoView({ block: "nearest" });
}

/** @param {string} why */
function askWhy(why) {
  update({ notes: [], isPostponed: true }); // they would cover the answer
  const why_step = Math.min(Number(control("chapter").value), (state.morning?.story.length ?? 1) - 1);
  act(() => state.disclosure.reveal && disclose({}, { why, why_step }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    byId("reasons-why").replaceChildren(element("p", "error", messageOf(error)));
  }));
}

watch(() => [JSON.stringify(state.morning?.story)], drawStory);
watch(() => [state.isContrast], drawChapter);
watch(() => [state.morning?.why, state.morning?.story.length], drawWhy);
control("chapter").addEventListener("input", drawChapter);
onClick("earlier", () => step(-1));
onClick("later", () => step(1));
onSubmit("why", () => askWhy(control("rival-word").value.trim()));
