// One small form over the page, for a change that needs a value or a second thought.
import { inTurn, messageOf, Refusal } from "./api.js";
import { button, byId, element, write } from "./draw.js";
import { update } from "./state.js";

/** @typedef {{name: string, label: string, value?: string, choices?: [text: string, value: string][], lines?: number}} Field */
/**
 * @typedef {object} Action
 * @property {string} label
 * @property {(values: Record<string, string>) => unknown} work It may throw, which leaves the form as it is.
 * @property {boolean} [isFinal] It cannot be undone.
 * @property {boolean} [needsTap] It shares or copies, which a browser allows only right after a tap.
 */

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
const form = /** @type {HTMLFormElement} */ (byId("dialog-form"));
let shown = {}; // an action may open the next form, which must then stay

/** @param {Field} field */
function field({ name, label, value = "", choices, lines }) {
  const input = choices
    ? Object.assign(element("select", "", ...choices.map(([text, value]) => new Option(text, value))), { required: true })
    : Object.assign(element(lines ? "textarea" : "input", ""), { value, spellcheck: false }, lines ? { rows: lines } : { type: "text" });
  return element("label", "", label, Object.assign(input, { name, autocomplete: "off" }));
}

/** @param {Action} action */
async function perform({ work, needsTap }) {
  if (dialog.ariaBusy === "true") return; // a double tap is one tap
  if (!form.reportValidity()) return;
  const [values, own] = [/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))), shown];
  dialog.ariaBusy = "true";
  update({ failures: [] });
  try {
    await (needsTap ? work(values) : inTurn(() => work(values)));
    if (shown === own) dialog.close();
  } catch (error) {
    write("dialog-error", messageOf(error));
  }
  dialog.ariaBusy = "false";
}

/** Enter takes the first action. @param {{title: string, text?: string, fields?: Field[], actions?: Action[]}} content */
export function openDialog(content) {
  const { title, text, fields = [], actions = [] } = (shown = content);
  write("dialog-title", title);
  write("dialog-text", text);
  write("dialog-error", "");
  byId("dialog-fields").replaceChildren(...fields.map(field));
  const buttons = actions.map((action, at) => button(action.label, () => perform(action), action.isFinal ? "danger" : at ? "" : "primary"));
  const cancel = button(actions.length ? "Cancel" : "Close", () => dialog.close());
  byId("dialog-actions").replaceChildren(...buttons, cancel);
  form.onsubmit = (event) => event.preventDefault();
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    perform(actions[0]);
  };
  if (!dialog.open) dialog.showModal();
  if (!fields.length) cancel.focus(); // so that a stray Enter erases nothing
}

// A form is about what was on show when it opened.
addEventListener("popstate", () => dialog.close());

/** Use a typed name, but if it is near a known one, offer that first. @param {string} typed @param {(name: string, checksSpelling: boolean) => unknown} use */
export async function useName(typed, use) {
  try {
    await use(typed, true);
  } catch (error) {
    if (!(error instanceof Refusal && error.topic === "near name")) throw error;
    const known = error.near.map((name) => ({ label: name, work: () => use(name, false) }));
    openDialog({ title: error.message, actions: [...known, { label: `No, add ${typed}`, work: () => use(typed, false) }] });
  }
}

/** @param {string} title @param {Parameters<typeof useName>[1]} use */
export function askName(title, use, label = "Name") {
  openDialog({ title, fields: [{ name: "typed", label }], actions: [{ label: "Save", work: ({ typed }) => useName(typed.trim(), use) }] });
}
