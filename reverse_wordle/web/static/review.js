// The user's own finished game, turn by turn.
import { latestOnly, refusalIn } from "./api.js";
import { choice, onChoice, storedGroup } from "./choice.js";
import { byId, counted, element, onSubmit, plainNames, signed, tileRow } from "./draw.js";
import { changed } from "./subject.js";

const run = latestOnly(byId("reviewed"));

function turnLine({ word, row, likely_left: left, grade, better, luck }) {
  const choice = `${grade[0].toUpperCase()}${grade.slice(1)}${better ? `; ${better.toUpperCase()} was better` : ""}`;
  const outcome = `Luck ${signed(luck, 1)}${row === "ggggg" ? "" : `, ${counted(left, "likely word")} left`}`;
  return element("li", "", element("div", "big", tileRow(row, word)), element("span", "", choice, element("small", "quiet", outcome)));
}

async function load(ask) {
  const [answer, day] = ["review-answer", "review-day"].map((id) => byId(id).value.trim() || null);
  const player = byId("review-player").value;
  const asked = { game: choice().game, words: [byId("review-words").value], answer, hard: byId("review-hard").checked };
  const { summary, turns, notes } = await ask("review", { ...asked, ...(player && { group: choice().group, player, day }) });
  byId("reviewed").hidden = false;
  byId("review-summary").textContent = summary;
  byId("review-turns").replaceChildren(...turns.map(turnLine));
  byId("review-kept").textContent = plainNames(notes.join(" "));
  byId("reviewed").scrollIntoView({ block: "nearest" });
  if (player) changed();
}

export function offerPlayers() {
  const [names, chosen] = [Object.keys(storedGroup()?.players ?? {}), byId("review-player").value];
  const option = (name) => new Option(plainNames(name), name, false, name === chosen);
  byId("review-player").replaceChildren(new Option("Nobody's", ""), ...names.map(option));
  byId("review-whose").hidden = !names.length;
}

onChoice(offerPlayers);
onSubmit("review", () => {
  byId("reviewed").hidden = true;
  byId("review-note").textContent = "";
  run(load, refusalIn(byId("review-note")));
});
