// The bottom of the screen, where the finger is: the reply to each action, and whose a pasted grid may be.
import { change } from "./actions.js";
import { act } from "./api.js";
import { askName } from "./dialog.js";
import { button, byId, control, element, onClick, plainNames, smallBoard, write } from "./draw.js";
import { state, update, watch } from "./state.js";

const DOUBLE_TAP_MS = 400;

/** The second half of a double tap must not land on the buttons that the first half brought. @param {string} label @param {() => unknown} work */
function guarded(label, work, className = "") {
  return button(plainNames(label), () => {
    control("replies").disabled = true;
    setTimeout(() => (control("replies").disabled = false), DOUBLE_TAP_MS);
    work();
  }, className);
}

/** @param {import("./state.js").Note} note */
function noteLine({ text, actions = [] }) {
  return element("li", actions.length > 1 ? "question" : "", element("span", "", plainNames(text)), ...actions.map(([label, work]) => guarded(label, work)));
}

function drawNaming() {
  const share = state.naming.map((id) => state.morning?.shares.find((each) => each.id === id)).find((each) => each?.likely_players);
  byId("naming").hidden = !share;
  if (!share?.likely_players) return;
  const which = { day: state.morning?.day, id: share.id };
  /** @param {string} to_player */
  const give = (to_player, checks_spelling = false) => change("correct", { ...which, to_player, checks_spelling });
  byId("naming-board").replaceChildren(smallBoard(share.rows));
  byId("names").replaceChildren(
    ...share.likely_players.map((name) => guarded(name, () => state.isBusy || act(() => give(name)), "name")),
    guarded(share.likely_players.length ? "Someone else…" : "Type a name…", () => askName("Whose grid is this?", give)),
  );
}

function drawFailures() {
  byId("failure").hidden = !state.failures.length;
  write("error", state.failures.at(-1)?.text);
  byId("retry").hidden = !state.failures.some(({ retry }) => retry);
}

watch(() => [state.notes], () => byId("notes").replaceChildren(...state.notes.map(noteLine)));
watch(() => [state.naming, state.morning, state.isContrast], drawNaming);
watch(() => [state.failures], drawFailures);
watch(() => [state.isBusy], () => {
  byId("dock").ariaBusy = String(state.isBusy);
  control("names").disabled = state.isBusy; // they are of the grid before
});
watch(() => [state.notes, state.failures, state.naming, state.morning], () => {
  byId("replies").hidden = !state.notes.length && !state.failures.length && byId("naming").hidden;
  byId("replies").scrollTop = 0;
});
onClick("dismiss", () => update({ notes: [], failures: [], naming: [] }));
onClick("retry", () => {
  const { failures } = state;
  update({ failures: [] });
  for (const { retry } of failures) retry?.();
});
