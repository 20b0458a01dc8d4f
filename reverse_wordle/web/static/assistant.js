// The second view: the user's own game, and what to play next.
import { latestOnly, refusalIn } from "./api.js";
import { choice, onChoice } from "./choice.js";
import { byId, COLOURS, counted, element, onSubmit, percent, wordBars, wordRow } from "./draw.js";
import { forThisTab } from "./storage.js";
import { onChange, subject } from "./subject.js";

const NEXT_COLOUR = { b: "y", y: "g", g: "b" };
const WORDS = 8;
const MOST_TURNS = 6;
const DOUBLE_TAP_MS = 500; // the usual time for a double click, as not every device counts its clicks
const TAP = "Tap the new row's tiles until they match your game.";

const [run, runAdd] = [latestOnly(byId("advice")), latestOnly()];
let turns = [];
let suggestion = null;
let justFocused = null; // the tile that took the focus from the box, where Enter was pressed
let beforeRestart = [];
let playedAt = -Infinity;

const wonIn = () => turns.findIndex(({ marks }) => marks.join("") === "ggggg") + 1;
const isOver = () => wonIn() > 0 || turns.length >= MOST_TURNS;
const counting = () => turns.slice(0, wonIn() || undefined);

function position() {
  const played = counting().map(({ word, marks }) => `${word}=${marks.join("")}`);
  return { game: choice().game, played, hard: byId("hard").checked };
}

function show({ word = null, headline = "", detail = "", candidates = [], suspects = [] }) {
  suggestion = word;
  byId("suggestion").replaceChildren(wonIn() ? wordRow(counting().at(-1).word, "g") : wordRow(word ?? "_____", "blank"));
  [byId("left").textContent, byId("advice-note").textContent] = [headline, detail];
  byId("use").disabled = !word;
  byId("possible").replaceChildren(...wordBars(candidates));
  byId("words-left").hidden = !candidates.length;
  [...byId("turns").children].forEach((row, at) => row.classList.toggle("suspect", suspects.includes(at + 1)));
}

function showAdvice({ suggestion: word, probe, remaining, candidates, confidence, basis, used_before: used, trap }) {
  byId("trap").textContent = trap ?? "";
  byId("basis").textContent = basis;
  byId("used-before").textContent = used.length ? `Answers before, and so less likely: ${used.join(", ")}` : "";
  const isClear = confidence > 0.5 && remaining > WORDS; // then a count of far-fetched words would only mislead
  const [left, tap] = [isClear ? `${percent(confidence)} sure` : `${counted(remaining, "word")} left`, turns.at(-1)?.isNew ? TAP : ""];
  if (wonIn()) return show({ headline: `Solved in ${wonIn()}` });
  if (isOver()) return show({ headline: tap ? "The last turn" : "Out of turns", detail: tap || `${left}.`, candidates });
  show({ word, headline: left, detail: probe ? "A probe: it tests letters, and is not expected to win." : tap, candidates });
}

function showFailure({ rows }) {
  if (!rows) return show({});
  // A new row starts grey, which may well be right, so the contradiction is shown at once.
  const check = `check ${rows.length > 1 ? "the marked rows:" : "the marked row:"} ${rows.join(", ")}.`;
  const detail = turns.at(-1).isNew && !wonIn() ? `${TAP} If they do, ${check}` : `Please ${check}`;
  show({ headline: "No word fits these colours", detail, suspects: rows });
  return true;
}

export function refreshAdvice() {
  runAdd();
  forThisTab.set(`turns-${choice().game}`, turns);
  forThisTab.set("hard", byId("hard").checked);
  byId("word").disabled = byId("add-word").disabled = isOver();
  byId("use").disabled = true; // the suggestion on show is outdated
  byId("word-note").textContent = byId("trap").textContent = "";
  [...byId("turns").children].forEach((row, at) => (row.hidden = at >= counting().length));
  const question = { ...(byId("informed").checked && subject()), ...position(), top: WORDS, mask: true };
  run(async (ask) => showAdvice(await ask("assist", question)), showFailure);
}

/** Friends' grids may give the word away, so the user must ask anew for each subject. */
export function refreshInformed() {
  byId("informed").disabled = !subject() || (subject().game ?? "en") !== choice().game;
  byId("informed-note").hidden = !byId("informed").disabled;
  if (!byId("informed").checked) return;
  byId("informed").checked = false;
  forget();
}

function forget() {
  show({});
  refreshAdvice();
}

function tileButton(turn, place) {
  const { word, marks } = turn;
  const button = element("button", "", [...word][place]);
  const paint = () => {
    button.className = `tile ${marks[place]}`;
    button.ariaLabel = `${word}, letter ${place + 1}, ${button.textContent}: ${COLOURS[marks[place]]}`;
  };
  button.addEventListener("click", () => {
    marks[place] = NEXT_COLOUR[marks[place]];
    turn.isNew = false;
    paint();
    refreshAdvice();
  });
  button.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") justFocused = null;
    else if (button === justFocused) event.preventDefault();
  });
  paint();
  return button;
}

function drawTurns(now) {
  turns = now;
  const row = (turn) => element("div", "row", ...turn.marks.map((_, place) => tileButton(turn, place)));
  byId("turns").replaceChildren(...turns.map(row));
}

function setTurns(now) {
  drawTurns(now);
  refreshAdvice();
}

function add(typed) {
  runAdd(async (ask) => {
    const { word, row } = await ask("turn", { ...position(), word: typed });
    byId("word").value = "";
    beforeRestart = [];
    setTurns([...turns.map((turn) => ({ ...turn, isNew: false })), { word, marks: [...row], isNew: true }]);
    justFocused = byId("turns").lastChild.firstChild;
    justFocused.focus();
  }, refusalIn(byId("word-note")));
}

function playSuggestion({ detail: clicks, timeStamp }) {
  if (clicks > 1 || timeStamp - playedAt < DOUBLE_TAP_MS) return;
  playedAt = timeStamp;
  add(suggestion);
}

const savedTurns = () => forThisTab.get(`turns-${choice().game}`) ?? [];

onSubmit("add", () => add(byId("word").value.trim()));
byId("use").addEventListener("click", playSuggestion);
byId("undo").addEventListener("click", () => setTurns(turns.length ? counting().slice(0, -1) : beforeRestart.splice(0)));
byId("restart").addEventListener("click", () => {
  if (turns.length) beforeRestart = turns;
  setTurns([]);
});
byId("hard").addEventListener("change", refreshAdvice);
byId("informed").addEventListener("change", forget);
onChange(refreshInformed);
onChoice((before) => {
  if (before.game === choice().game) return;
  beforeRestart = [];
  drawTurns(savedTurns());
  forget();
});
byId("hard").checked = forThisTab.get("hard") ?? false;
drawTurns(savedTurns());
