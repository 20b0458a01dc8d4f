// What was just done to the group, each with what can be done about it.
import { button, byId, element, plainNames } from "./draw.js";

let shown = [];

export const isNoted = (text) => shown.includes(text);

/** A note is its text, or its text with a button's label and what that does. */
export function showNotes(notes = []) {
  const line = (note) => {
    const [text, label, work] = [note].flat();
    return element("li", "", element("span", "", plainNames(text)), label ? button(label, work) : "");
  };
  shown = notes.map((note) => [note].flat()[0]);
  byId("notes").replaceChildren(...notes.map(line));
  if (notes.length && document.activeElement !== byId("text")) byId("notes").scrollIntoView({ block: "nearest" });
}
