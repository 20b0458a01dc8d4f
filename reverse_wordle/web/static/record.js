// Yesterday's word, and the track record.
import { change, offer, say } from "./actions.js";
import { act, ask, latestOnly } from "./api.js";
import { openDialog } from "./dialog.js";
import { byId, control, counted, dayLabel, number, onClick, onSubmit, percent, tableLine, write } from "./draw.js";
import { showAgain } from "./morning.js";
import { shownGroup, state, watch } from "./state.js";

const DAYS_LISTED = 7;
const record = /** @type {HTMLDetailsElement} */ (byId("record"));
const runRecord = latestOnly(record);
let mostListed = DAYS_LISTED;

/** @param {RecordedDay} recorded */
function recordLine({ day, word, probability, grids, status, right, answer, afterwards }) {
  const outcome = right === undefined ? "" : right ? "✓" : `✗ ${answer ?? ""}`;
  const named = word ?? (status === "no fit" ? status : "·····");
  return tableLine(number(day) + (afterwards ? "*" : ""), named, probability ? percent(probability) : "", number(grids), outcome);
}

/** @param {Ask} ask */
async function loadRecord(ask) {
  const { days, totals } = await ask("history", { group: state.group, hidden_from: state.morning?.day });
  const summary = totals.checked
    ? `Right on ${number(totals.right)} of ${counted(totals.checked, "day")}. Streak: ${totals.streak}, best ${totals.best_streak}.`
    : "Enter a day's word, and we mark our verdict on it.";
  write("totals", `${summary} ${days.some(({ afterwards }) => afterwards) ? "A * marks a day that we worked out afterwards." : ""}`);
  byId("record-lines").replaceChildren(...days.slice(-mostListed).reverse().map(recordLine));
  write("all-days", `Show all ${number(days.length)} days`);
  byId("all-days").hidden = days.length <= mostListed;
}

const refreshRecord = () => runRecord(record.open && !record.hidden && loadRecord);

function offerDays() {
  const { day = null, days = [] } = state.morning ?? {};
  record.hidden = !shownGroup() || day === null;
  if (day === null) return;
  // No day is preset, since a word under the wrong day would mislead every later verdict.
  const chosen = control("answer-day").value;
  const options = days.toReversed().map((each) => new Option(dayLabel(each), String(each.day), false, String(each.day) === chosen));
  byId("answer-day").replaceChildren(new Option("Which day?", ""), ...options);
}

function drawConfirmation() {
  const yesterday = shownGroup() && state.morning?.yesterday;
  byId("confirm").hidden = !yesterday;
  write("confirm-text", yesterday ? `Was yesterday's word ${yesterday.word.toUpperCase()}?` : "");
}

function confirmWord() {
  const { yesterday } = state.morning ?? {};
  if (yesterday && !state.isBusy) act(() => enterAnswer(yesterday.day, yesterday.word));
}

/** @param {number} day @param {string} when */
export function askAnswer(day, when) {
  const actions = [{ label: "Save", work: (/** @type {Record<string, string>} */ { word }) => enterAnswer(day, word.trim()) }];
  openDialog({ title: `What was the word of ${when}, day ${number(day)}?`, fields: [{ name: "word", label: "Word" }], actions });
}

/** It must run in its turn. @param {number} day @param {string | null} word Null removes it. */
export async function enterAnswer(day, word) {
  const group = String(state.group);
  const { outcome, change: id, notes = [] } = await ask("answer", { group, day, word });
  await showAgain();
  say([outcome, "That counts for all groups.", ...notes].join(" "), ...(id ? [offer("Undo", () => change("undo", { group, change: id }))] : []));
}

watch(() => [shownGroup(), state.version], offerDays);
watch(() => [shownGroup(), state.morning?.yesterday], drawConfirmation);
watch(() => [shownGroup(), state.morning?.day], () => byId("record-lines").replaceChildren()); // they may hold that day's word
onClick("confirm-yes", confirmWord);
onClick("confirm-no", () => state.morning?.yesterday && askAnswer(state.morning.yesterday.day, "yesterday"));
watch(() => [state.version], refreshRecord);
record.addEventListener("toggle", refreshRecord);
onClick("all-days", () => {
  mostListed = Infinity;
  refreshRecord();
});
onSubmit("yesterday", () => {
  const [day, word] = [Number(control("answer-day").value), control("answer-word").value.trim()];
  act(() => enterAnswer(day, word).then(() => (control("answer-word").value = control("answer-day").value = "")));
});
