// The day's grids, and those that were skipped.
import { change, choose, dateInput, offer, REASONS, say } from "./actions.js";
import { act, topicOf } from "./api.js";
import { openDialog, useName } from "./dialog.js";
import { button, byId, element, guessedRow, isAvatar, number, onClick, percent, plainNames, smallBoard, write } from "./draw.js";
import { disclose } from "./morning.js";
import { shownGroup, state, update, watch } from "./state.js";

const MOST_BOARDS = 10_000; // the API's limit

/** @param {Board} share */
const likelyRows = ({ rows, words }) => rows.map((marks, turn) => {
  const likely = words?.[turn] ?? [];
  const title = likely.map(({ word, probability }) => `${word} ${percent(probability)}`).join(", ");
  return Object.assign(guessedRow(marks, likely.at(0)?.word, likely.at(0)?.probability), { title });
});

/** Give a share to another player or day, or remove it. @param {{id: number, player: string | null, rows?: string[]}} share */
function edit({ id, player, rows = [] }) {
  // With what was shown, the engine refuses if another tab has changed it meanwhile.
  const which = { group: state.group, day: state.morning?.day, id, shown: { player, rows } };
  /** @param {Record<string, string>} values */
  const save = ({ name, to_day }) =>
    useName(name.trim(), async (typed, checks_spelling) => {
      const fields = { ...which, to_player: typed || (isAvatar(player) ? null : ""), to_day, checks_spelling };
      await change("correct", fields).catch((error) => {
        if (topicOf(error) !== "has a game") throw error;
        openDialog({ title: error.message, actions: [{ label: "Swap the two", work: () => change("correct", { ...fields, swap: true }) }] });
      });
    });
  openDialog({
    title: "Correct this grid",
    fields: [
      { name: "name", label: "Player, or empty if you don't know", value: isAvatar(player) ? "" : (player ?? "") },
      { name: "to_day", label: "Day: a number, a date, today or yesterday", value: String(which.day) },
    ],
    actions: [{ label: "Save", work: save }, { label: "Remove the grid", work: () => change("remove", which) }],
  });
}

/** @param {Board} share @param {number} at */
function board(share, at) {
  const caption = element("figcaption", "", element("bdi", "", plainNames(share.player ?? `Grid ${number(at + 1)}`)), share.hard ? " *" : "");
  const naming = share.likely_players ? [button("Whose?", () => update({ naming: share.id, notes: [], isPostponed: false }))] : [];
  const buttons = shownGroup() ? element("div", "controls", ...naming, button("Correct", () => edit(share))) : "";
  return element("figure", "board", caption, ...likelyRows(share), buttons);
}

/** @param {Morning["scores"][number]} game */
function scoreAlone(game) {
  const [caption, score] = [element("figcaption", "", element("bdi", "", plainNames(game.player))), `${"123456X"[game.score - 1]}/6, without a grid`];
  return element("figure", "board", caption, element("span", "quiet", score), shownGroup() ? element("div", "controls", button("Correct", () => edit(game))) : "");
}

const nextLimit = () => Math.min(3 * (state.morning?.shares.length ?? 0), state.morning?.grids ?? 0, MOST_BOARDS);

function drawBoards() {
  const { shares = [], scores = [] } = state.morning ?? {};
  byId("grids").hidden = !shares.length && !scores.length;
  byId("words-note").hidden = !shares.some(({ words }) => words);
  byId("boards-mask").hidden = !shares.some(({ words }) => words?.some((row) => row[0]?.word.includes("*")));
  byId("shares").replaceChildren(...shares.map(board), ...scores.map(scoreAlone));
  write("more", `Show ${number(nextLimit() - shares.length)} more`);
  byId("more").hidden = nextLimit() <= shares.length;
  byId("unkept").hidden = Boolean(state.group || state.example || !state.input);
}

/** @param {[string, number]} skipped */
function skippedLine([reason, count]) {
  const { input, morning } = state;
  const examples = (morning?.rejects ?? []).filter((each) => each.reason === reason).map(({ rows }) => smallBoard(rows));
  const day = morning?.day ?? null;
  const canDate = reason === "no day" && input && !state.group && day !== null;
  const dating = canDate ? button(`They are of day ${number(day)}`, () => act(() => dateInput(day))) : "";
  return element("li", "", element("b", "", number(count)), ` ${REASONS[reason] ?? reason}`, element("div", "boards", ...examples, dating));
}

function drawSkipped() {
  const lines = Object.entries(state.morning?.skipped ?? {}).filter(([reason]) => reason !== "other day").map(skippedLine);
  byId("skipped").hidden = !lines.length;
  byId("reasons").replaceChildren(...lines);
}

async function clear() {
  const { input } = state;
  if (!input) return; // the second half of a double tap
  await choose({ input: null });
  say("Cleared.", offer("Undo", () => choose({ input })));
}

watch(() => [state.morning, state.isContrast], drawBoards);
watch(() => [state.morning, state.isContrast], drawSkipped);
onClick("more", () => act(() => disclose({ limit: nextLimit() })));
onClick("clear", () => act(clear));
