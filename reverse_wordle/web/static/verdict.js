// The verdict, and the evidence for it.
import { gameNamed, storedGroup } from "./choice.js";
import { bar, byId, counted, number, percent, plainNames, tileRow, wordBars, wordRow } from "./draw.js";
import { isNoted } from "./notes.js";

const WORDS = 5;
const FEWEST_FOR_DIFFICULTY = 5; // grids, as in phrases.py
const FUNNEL_STEPS = 6;
const STATES = {
  waiting: ["Waiting for grids", "The word stays hidden until you ask for it."],
  working: ["Working…", "A long chat takes some seconds, the first time."],
  failed: ["No verdict", "Your input is kept."],
  "other game": ["Another game", "These grids are not of the chosen game."],
};

export function showWords(words = ["_____"], style = "blank") {
  byId("answer").replaceChildren(...words.map((word) => wordRow(word, style)));
}

function wording(verdict) {
  if (!verdict.grids) return [`${counted(verdict.remaining, "word")} can show this`, "Paste whole grids to find the word."];
  const sure = `${percent(verdict.confidence)} sure`;
  const looks = verdict.grids < FEWEST_FOR_DIFFICULTY ? "" : `It looks ${verdict.difficulty}: players took ${verdict.mean_score.toFixed(1)} guesses.`;
  const [headline, detail] = {
    "no fit": ["No word fits", "These grids may be from another game, or made up."],
    "two words": ["Two different words", "These people did not all play the same word."],
    unsure: [`Only ${sure}`, `More grids would help. ${looks}`],
  }[verdict.status] ?? [sure, looks];
  return [headline, verdict.simulated ? `${detail} These posts are simulated.` : detail];
}

/** In place of a verdict. */
export function showState(state) {
  byId("title").textContent = "The word";
  [byId("headline").textContent, byId("detail").textContent] = STATES[state];
  byId("sureness").hidden = true;
  byId("remarks").textContent = "";
}

export function showVerdict(verdict) {
  const day = verdict.day === null ? "The word" : `${gameNamed(verdict.game)?.title ?? "Day"} ${number(verdict.day)}`;
  byId("title").textContent = `${day} · ${counted(verdict.grids, "grid")}`;
  [byId("headline").textContent, byId("detail").textContent] = wording(verdict);
  const { today } = gameNamed(verdict.game);
  const isBehind = verdict.group && verdict.day < today && storedGroup()?.last_day < today;
  const remarks = verdict.notes.filter((note) => !isNoted(note));
  byId("remarks").textContent = plainNames([...(isBehind ? ["The group has no grids of today yet."] : []), ...remarks].join(" "));
  byId("sureness").hidden = !verdict.confidence;
  byId("copy-card").hidden = verdict.day === null;
}

/** `verdict` has its words; null hides them again. */
export function showEvidence(verdict) {
  byId("evidence").hidden = !verdict;
  const listed = verdict?.candidates.slice(0, WORDS).filter(({ probability }) => probability >= 0.001) ?? [];
  const rest = listed.reduce((left, { probability }) => left - probability, 1);
  byId("ranking").replaceChildren(...wordBars(listed));
  byId("rest").textContent = rest < 0.05 ? "" : `That leaves ${Math.round(100 * rest)}% for other words.`;
  if (!verdict) return showWords();
  const named = verdict.crowds.length ? verdict.crowds : verdict.candidates.slice(0, 1);
  showWords(named.map(({ word }) => word), verdict.status === "unsure" ? "y" : "g");
}

/** `verdict` has its steps; null while they are awaited. */
export function showFunnel(verdict) {
  const telling = (verdict?.steps ?? []).filter((step, at, all) => !step.set_aside && step.left !== all[at - 1]?.left);
  const shown = telling.length > FUNNEL_STEPS ? [...telling.slice(0, FUNNEL_STEPS - 1), telling.at(-1)] : telling;
  byId("funnel").replaceChildren(...shown.map(({ row, left }) => bar(tileRow(row), left / shown[0].left, number(left))));
  byId("funnel-note").textContent = verdict ? `Elimination alone leaves ${counted(verdict.remaining, "word")}.` : "Working…";
}
