// The user's own finished game, turn by turn.
import { act, latestOnly } from "./api.js";
import { byId, control, counted, element, onSubmit, plainNames, signed, tileRow, write } from "./draw.js";
import { showAgain } from "./morning.js";
import { shownGroup, state, watch } from "./state.js";

const run = latestOnly(byId("reviewed"));
let isReviewed = false; // the form holds a game that we have answered about

/** @param {ReviewedTurn} turn @param {boolean} isCostliest */
function turnLine({ word, row, likely_left: count, left, grade, cost, better, reason, luck }, isCostliest) {
  const choice = `${grade[0].toUpperCase()}${grade.slice(1)}${better ? `, ${cost.toFixed(2)} behind ${better.toUpperCase()}` : ""}`;
  const outcome = `Luck ${signed(luck)}${row === "ggggg" ? "" : `, ${counted(count, "likely word")} left${left.length ? `: ${left.join(", ")}` : ""}`}`;
  const told = element("span", "", element("b", "", choice), isCostliest ? element("mark", "", "Costliest") : "", element("small", "", reason));
  told.append(element("small", "quiet", outcome));
  return element("li", "", element("div", "big", tileRow(row, word)), told);
}

/** @param {string} whose @param {string[][]} turns Each a word and its row. */
const game = (whose, turns) => element("figure", "board", element("figcaption", "", whose), ...turns.map(([word, row]) => tileRow(row, word)));

/** @param {Ask} ask */
async function load(ask) {
  const [answer, day] = ["review-answer", "review-day"].map((id) => control(id).value.trim() || null);
  const player = control("review-player").value;
  const asked = { game: state.game, words: [control("review-words").value], answer, hard: control("review-hard").checked };
  const { summary, turns, costliest, coach, notes } = await ask("review", { ...asked, ...(player && { group: state.group, player, day }) });
  byId("reviewed").hidden = false;
  write("review-summary", summary);
  byId("review-turns").replaceChildren(...turns.map((turn, at) => turnLine(turn, at + 1 === costliest)));
  byId("review-games").replaceChildren(game("You", turns.map(({ word, row }) => [word, row])), game("The coach", coach));
  isReviewed = true;
  write("review-kept", notes.join(" "));
  byId("review-summary").scrollIntoView({ block: "nearest" });
  if (player) act(showAgain);
}

function offerPlayers() {
  const { shares = [], absent = [] } = (shownGroup() && state.morning) || {};
  const [names, chosen] = [[...shares.flatMap(({ player }) => player ?? []), ...absent].sort(), control("review-player").value];
  byId("review-player").replaceChildren(new Option("Nobody's", ""), ...names.map((name) => new Option(plainNames(name), name, false, name === chosen)));
  byId("review-whose").hidden = !names.length;
}

watch(() => [state.version], offerPlayers);
// The answer and the day were that game's, and would spoil the next one's review.
control("review-words").addEventListener("input", () => {
  if (isReviewed) control("review-answer").value = control("review-day").value = "";
  isReviewed = false;
});
onSubmit("review", () => {
  byId("reviewed").hidden = true;
  write("review-note", "");
  run(load, ({ message }) => write("review-note", message));
});
