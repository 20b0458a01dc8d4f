// The verdict, and the evidence for it.
import { bar, byId, counted, number, percent, tileRow, wordBars, wordRow } from "./draw.js";

const FUNNEL_STEPS = 6;

export function showWords(words = ["_____"], style = "blank") {
  byId("answer").replaceChildren(...words.map((word) => wordRow(word, style)));
}

function wording(verdict) {
  if (!verdict) return ["Waiting for grids", "The word stays hidden until you ask for it."];
  if (!verdict.grids) return [`${counted(verdict.remaining, "word")} can show this`, "Paste whole grids to find the word."];
  const sure = `${percent(verdict.confidence)} sure`;
  const looks = `It looks ${verdict.difficulty}: players took ${verdict.mean_score.toFixed(1)} guesses.`;
  const [headline, detail] = {
    "no fit": ["No word fits", "These grids may be from another game, or made up."],
    "two words": ["Two different words", "These people did not all play the same word."],
    unsure: [`Only ${sure}`, `More grids would help. ${looks}`],
  }[verdict.status] ?? [sure, looks];
  return [headline, verdict.source.endsWith("(simulated posts)") ? `${detail} These posts are simulated.` : detail];
}

export function showVerdict(verdict) {
  const day = verdict?.day == null ? "The word" : `Wordle ${number(verdict.day)}`;
  byId("title").textContent = verdict ? `${day} · ${counted(verdict.grids, "grid")}` : day;
  [byId("headline").textContent, byId("detail").textContent] = wording(verdict);
  byId("sureness").hidden = !verdict?.confidence;
  byId("sureness").inert = false;
}

/** `verdict` has its words and steps; null hides them again. */
export function showEvidence(verdict) {
  byId("evidence").hidden = !verdict;
  byId("ranking").replaceChildren(...wordBars(verdict?.candidates ?? []));
  const telling = (verdict?.steps ?? []).filter((step, at, all) => !step.set_aside && step.left !== all[at - 1]?.left);
  const shown = telling.length > FUNNEL_STEPS ? [...telling.slice(0, FUNNEL_STEPS - 1), telling.at(-1)] : telling;
  byId("funnel").replaceChildren(...shown.map(({ row, left }) => bar(tileRow(row), left / shown[0].left, number(left))));
  if (!verdict) return showWords();
  const left = `Elimination alone leaves ${counted(verdict.remaining, "word")}. Row by row:`;
  byId("funnel-note").textContent = shown.length ? left : "Elimination needs many more grids than these.";
  const named = verdict.crowds.length ? verdict.crowds : verdict.candidates.slice(0, 1);
  showWords(named.map(({ word }) => word), verdict.status === "unsure" ? "y" : "g");
}
