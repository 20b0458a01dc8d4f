// The user's own finished game, turn by turn.
import { act, latestOnly } from "./api.js";
import { byId, control, counted, element, onSubmit, plainNames, signed, tileRow, write } from "./draw.js";
import { showAgain } from "./morning.js";
import { shownGroup, state, watch } from "./state.js";

const run = latestOnly(byId("reviewed"));

/** @param {ReviewedTurn} turn */
function turnLine({ word, row, likely_left: left, grade, better, luck }) {
  const choice = `${grade[0].toUpperCase()}${grade.slice(1)}${better ? `; ${better.toUpperCase()} was better` : ""}`;
  const outcome = `Luck ${signed(luck)}${row === "ggggg" ? "" : `, ${counted(left, "likely word")} left`}`;
  return element("li", "", element("div", "big", tileRow(row, word)), element("span", "", choice, element("small", "quiet", outcome)));
}

/** @param {Ask} ask */
async function load(ask) {
  const [answer, day] = ["review-answer", "review-day"].map((id) => control(id).value.trim() || null);
  const player = control("review-player").value;
  const asked = { game: state.game, words: [control("review-words").value], answer, hard: control("review-hard").checked };
  const { summary, turns, notes } = await ask("review", { ...asked, ...(player && { group: state.group, player, day }) });
  byId("reviewed").hidden = false;
  write("review-summary", summary);
  byId("review-turns").replaceChildren(...turns.map(turnLine));
  write("review-kept", notes.join(" "));
  byId("reviewed").scrollIntoView({ block: "nearest" });
  if (player) act(showAgain);
}

function offerPlayers() {
  const { shares = [], absent = [] } = (shownGroup() && state.morning) || {};
  const [names, chosen] = [[...shares.flatMap(({ player }) => player ?? []), ...absent].sort(), control("review-player").value];
  byId("review-player").replaceChildren(new Option("Nobody's", ""), ...names.map((name) => new Option(plainNames(name), name, false, name === chosen)));
  byId("review-whose").hidden = !names.length;
}

watch(() => [state.version], offerPlayers);
onSubmit("review", () => {
  byId("reviewed").hidden = true;
  write("review-note", "");
  run(load, ({ message }) => write("review-note", message));
});
