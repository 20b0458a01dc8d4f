// The second view: the user's own game, and what to play next.
import { latestOnly } from "./api.js";
import { byId, COLOURS, counted, element, wordBars, wordRow } from "./draw.js";
import { given } from "./input.js";

const NEXT_COLOUR = { b: "y", y: "g", g: "b" };
const WORDS = 8;

const run = latestOnly(byId("advice"), byId("assistant-error"));
const turns = [];
let suggestion = null;

function showAdvice(advice) {
  suggestion = advice?.suggestion;
  const isWon = advice && !suggestion;
  byId("suggestion").replaceChildren(isWon ? wordRow(turns.at(-1).word, "g") : wordRow(suggestion ?? "_____", "blank"));
  byId("left").textContent = isWon ? `Solved in ${turns.length}` : advice ? `${counted(advice.remaining, "word")} left` : "";
  byId("possible").replaceChildren(...wordBars(suggestion ? advice.candidates : []));
  byId("use").hidden = !suggestion;
}

export function refreshAdvice() {
  byId("informed").disabled = !given();
  byId("informed").checked &&= Boolean(given());
  const played = turns.map(({ word, marks }) => `${word}=${marks.join("")}`);
  const question = { played, hard: byId("hard").checked, top: WORDS, ...(byId("informed").checked && given()) };
  run(async (ask) => showAdvice(await ask("assist", question)), () => showAdvice(null));
}

function tileButton({ word, marks }, place) {
  const button = element("button", "", word[place]);
  const paint = () => {
    button.className = `tile ${marks[place]}`;
    button.ariaLabel = `${word}, letter ${place + 1}, ${word[place]}: ${COLOURS[marks[place]]}`;
  };
  button.addEventListener("click", () => {
    marks[place] = NEXT_COLOUR[marks[place]];
    paint();
    refreshAdvice();
  });
  paint();
  return button;
}

function keepTurns(count) {
  turns.length = Math.max(count, 0);
  const row = (turn) => element("div", "row", ...turn.marks.map((_, place) => tileButton(turn, place)));
  byId("turns").replaceChildren(...turns.map(row));
  refreshAdvice();
}

function add(word) {
  if (word.length !== 5) {
    byId("assistant-error").textContent = "Type a word of five letters.";
    return;
  }
  byId("word").value = "";
  keepTurns(turns.push({ word, marks: [..."bbbbb"] }));
  byId("turns").lastChild.firstChild.focus();
}

byId("add").addEventListener("submit", (event) => {
  event.preventDefault();
  add(byId("word").value.trim().toLowerCase());
});
byId("use").addEventListener("click", () => add(suggestion));
byId("undo").addEventListener("click", () => keepTurns(turns.length - 1));
byId("restart").addEventListener("click", () => keepTurns(0));
byId("hard").addEventListener("change", refreshAdvice);
byId("informed").addEventListener("change", refreshAdvice);
