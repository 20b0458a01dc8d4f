// The user's own game, and what to play next.
import { latestOnly } from "./api.js";
import { byId, colourOf, control, counted, element, onClick, onSubmit, percent, wordBars, wordRow, write } from "./draw.js";
import { state, subject, watch } from "./state.js";
import { forThisTab } from "./storage.js";

/** @typedef {{word: string, marks: string[], isNew?: boolean}} Turn */

/** @type {Record<string, string>} */
const NEXT_COLOUR = { b: "y", y: "g", g: "b" };
const WORDS = 10; // as many as the engine lists
const MOST_TURNS = 6;
const DOUBLE_TAP_MS = 500; // the usual time for a double click, as not every device counts its clicks
const TAP = "Tap the new row's tiles until they match your game.";

const [run, runAdd] = [latestOnly(byId("advice")), latestOnly()];
let turns = /** @type {Turn[]} */ ([]);
let beforeRestart = /** @type {Turn[]} */ ([]);
let suggestion = /** @type {string | null} */ (null);
let playedAt = -Infinity;

const wonIn = () => turns.findIndex(({ marks }) => marks.join("") === "ggggg") + 1;
const isOver = () => wonIn() > 0 || turns.length >= MOST_TURNS;
const counting = () => turns.slice(0, wonIn() || undefined);
const rows = () => /** @type {HTMLElement[]} */ ([...byId("turns").children]);

function position() {
  const played = counting().map(({ word, marks }) => `${word}=${marks.join("")}`);
  return { game: state.game, played, hard: control("hard").checked };
}

/** @param {{word?: string | null, probe?: boolean, headline?: string, detail?: string, candidates?: Candidate[], suspects?: number[]}} advice */
function show({ word = null, probe = false, headline, detail, candidates = [], suspects = [] }) {
  suggestion = word;
  byId("suggestion").replaceChildren(wonIn() ? wordRow(turns[wonIn() - 1].word, "g") : wordRow(word ?? "_____", "blank"));
  byId("probe").hidden = !probe;
  write("left", headline);
  write("advice-note", detail);
  control("use").disabled = !word;
  byId("possible").replaceChildren(...wordBars(candidates));
  byId("mask-note").hidden = !candidates.some(({ word }) => word.includes("*"));
  byId("words-left").hidden = !candidates.length;
  rows().forEach((row, at) => row.classList.toggle("suspect", suspects.includes(at + 1)));
}

/** @param {Advice} advice */
function showAdvice({ suggestion: word, probe, remaining, candidates, confidence, basis, used_before: used, trap, other_guesses: others }) {
  write("trap", trap);
  write("other-guesses", others);
  write("basis", basis);
  write("used-before", used.length ? `Answers before, and so less likely: ${used.join(", ")}` : "");
  const isClear = confidence > 0.5 && remaining > WORDS; // then a count of far-fetched words would only mislead
  const [left, tap] = [isClear ? `${percent(confidence)} sure` : `${counted(remaining, "word")} left`, turns.at(-1)?.isNew ? TAP : ""];
  if (wonIn()) return show({ headline: `Solved in ${wonIn()}` });
  if (isOver()) return show({ headline: "Out of turns", detail: tap ? "If the last row has other colours, tap its tiles." : `${left}.`, candidates });
  show({ word, headline: left, probe, detail: tap, candidates });
}

/** @param {import("./api.js").Refusal} refusal */
function showRefusal({ rows: suspects, message }) {
  if (!suspects) return show({ detail: message });
  // A new row starts grey, which may well be right, so the contradiction is shown at once.
  const check = `check ${suspects.length > 1 ? "the marked rows:" : "the marked row:"} ${suspects.join(", ")}.`;
  const detail = turns.at(-1)?.isNew && !wonIn() ? `${TAP} If they do, ${check}` : `Please ${check}`;
  show({ headline: "No word fits these colours", detail, suspects });
}

function refresh() {
  runAdd();
  forThisTab.set(`turns-${state.game}`, turns);
  forThisTab.set("hard", control("hard").checked);
  control("word").disabled = control("add-word").disabled = isOver();
  control("use").disabled = true; // the suggestion on show is outdated
  for (const id of ["word-note", "trap", "other-guesses"]) write(id, "");
  rows().forEach((row, at) => (row.hidden = at >= counting().length));
  const question = { ...(control("informed").checked && subject()), ...position(), obscure: control("obscure").checked, mask: true };
  run(state.view === "assistant" && (async (ask) => showAdvice(await ask("assist", question))), showRefusal);
}

function startAfresh() {
  show({});
  refresh();
}

/** Friends' grids may give the word away, so the user must ask anew whenever those change. */
function offerGrids() {
  const box = control("informed");
  box.disabled = !state.morning?.grids || state.morning.game !== state.game;
  byId("informed-note").hidden = !box.disabled;
  if (!box.checked) return;
  box.checked = false;
  startAfresh();
}

/** @param {Turn} turn @param {number} place */
function tileButton(turn, place) {
  const { word, marks } = turn;
  const button = element("button", "", [...word][place]);
  const paint = () => {
    button.className = `tile ${marks[place]}`;
    button.ariaLabel = `${word}, letter ${place + 1}, ${button.textContent}: ${colourOf(marks[place])}`;
  };
  button.addEventListener("click", () => {
    marks[place] = NEXT_COLOUR[marks[place]];
    turn.isNew = false;
    paint();
    refresh();
  });
  paint();
  return button;
}

/** @param {Turn[]} now */
function setTurns(now) {
  turns = now;
  const lines = turns.map((turn) => Object.assign(element("div", "row", ...turn.marks.map((_, place) => tileButton(turn, place))), { tabIndex: -1 }));
  byId("turns").replaceChildren(...lines);
  refresh();
}

/** @param {string} typed */
function add(typed) {
  /** @param {Ask} ask */
  const work = async (ask) => {
    const { word, row } = await ask("turn", { ...position(), word: typed });
    control("word").value = "";
    beforeRestart = [];
    setTurns([...turns.map((turn) => ({ ...turn, isNew: false })), { word, marks: [...row], isNew: true }]);
    rows().at(-1)?.focus(); // and not its first tile, which a second Enter would colour
  };
  runAdd(work, ({ message }) => write("word-note", message));
}

/** @param {MouseEvent} event */
function playSuggestion({ detail: clicks, timeStamp }) {
  if (!suggestion || clicks > 1 || timeStamp - playedAt < DOUBLE_TAP_MS) return;
  playedAt = timeStamp;
  add(suggestion);
}

control("hard").checked = forThisTab.get("hard") ?? false;
watch(() => [state.game], () => {
  [beforeRestart, turns] = [[], []];
  show({});
  setTurns(forThisTab.get(`turns-${state.game}`) ?? []);
});
watch(() => [state.view, state.isContrast], () => setTurns(turns));
watch(() => [state.group, state.input, state.example, state.morning?.day, state.morning?.grids], offerGrids);
onSubmit("add", () => add(control("word").value.trim()));
byId("use").addEventListener("click", playSuggestion);
onClick("take-back", () => setTurns(turns.length ? counting().slice(0, -1) : beforeRestart.splice(0)));
onClick("restart", () => {
  if (turns.length) beforeRestart = turns;
  setTurns([]);
});
for (const id of ["hard", "obscure"]) control(id).addEventListener("change", refresh);
control("informed").addEventListener("change", startAfresh);
