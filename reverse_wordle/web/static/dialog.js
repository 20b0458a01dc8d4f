// One small form over the page, for a change that needs a value or a second thought.
import { latestOnly, refusalIn } from "./api.js";
import { button, byId, element, plainNames } from "./draw.js";

const run = latestOnly(byId("dialog"));

function field({ name, label, value = "", choices, suggestions }) {
  const input = choices ? element("select", "", ...choices.map(([text, value]) => new Option(text, value))) : element("input", "");
  Object.assign(input, { name, autocomplete: "off" }, choices ? {} : { type: "text", value });
  if (!suggestions) return element("label", "", label, input);
  const list = Object.assign(element("datalist", "", ...suggestions.map((each) => new Option(each))), { id: `${name}-list` });
  input.setAttribute("list", list.id);
  return element("label", "", label, input, list);
}

/** Each action has a `label` and `work(values, ask)`; Enter takes the first. A refusal leaves the form as it is. */
export function openDialog({ title, text = "", fields = [], actions }) {
  const [dialog, form] = [byId("dialog"), byId("dialog-form")];
  const act = (work) =>
    dialog.ariaBusy !== "true" && // a double tap is one tap
    run(async (ask) => {
      await work(Object.fromEntries(new FormData(form)), ask);
      dialog.close();
    }, refusalIn(byId("dialog-error")));
  byId("dialog-title").textContent = plainNames(title);
  byId("dialog-text").textContent = plainNames(text);
  byId("dialog-error").textContent = "";
  byId("dialog-fields").replaceChildren(...fields.map(field));
  const buttons = actions.map(({ label, work, isFinal }, at) => button(label, () => act(work), isFinal ? "danger" : at ? "" : "primary"));
  const cancel = button("Cancel", () => dialog.close());
  byId("dialog-actions").replaceChildren(...buttons, cancel);
  form.onsubmit = (event) => event.preventDefault();
  form.onkeydown = ({ key, target }) => {
    if (key === "Enter" && target.matches("input")) act(actions[0].work);
  };
  dialog.showModal();
  if (!fields.length) cancel.focus(); // so that a stray Enter erases nothing
}
