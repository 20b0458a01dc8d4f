// The bottom of the screen, where the finger is: the reply to each action. questions.js draws the queue below it.
import { button, byId, control, element, onClick, plainNames, write } from "./draw.js";
import { state, update, watch } from "./state.js";

const DOUBLE_TAP_MS = 400;

/** The second half of a double tap must not land on the buttons that the first half brought. @param {string} label @param {() => unknown} work */
export function guarded(label, work, className = "") {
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

function drawFailures() {
  byId("failure").hidden = !state.failures.length;
  write("error", state.failures.at(-1)?.text);
  byId("retry").hidden = !state.failures.some(({ retry }) => retry);
}

watch(() => [state.notes], () => byId("notes").replaceChildren(...state.notes.map(noteLine)));
watch(() => [state.failures], drawFailures);
watch(() => [state.isBusy], () => (byId("dock").ariaBusy = String(state.isBusy)));
watch(() => [state.notes, state.failures, state.morning], () => (byId("replies").scrollTop = 0));
// Whatever is scrolled into view must end above the dock.
new ResizeObserver(() => document.documentElement.style.setProperty("scroll-padding-bottom", `${byId("dock").offsetHeight}px`)).observe(byId("dock"));
onClick("dismiss", () => update({ notes: [], failures: [], naming: null, isPostponed: true }));
onClick("retry", () => {
  const { failures } = state;
  update({ failures: [] });
  for (const { retry } of failures) retry?.();
});
