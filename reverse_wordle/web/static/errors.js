// The one bar for errors. It is fixed to the screen, whichever view is open.
import { byId } from "./draw.js";

const failures = new Map(); // by owner, the newest last

function draw() {
  byId("error-bar").hidden = !failures.size;
  byId("error").textContent = [...failures.values()].at(-1)?.message ?? "";
  byId("retry").hidden = ![...failures.values()].some(({ retry }) => retry);
}

export function showError(owner, message, retry) {
  failures.delete(owner);
  failures.set(owner, { message, retry });
  draw();
}

export function clearError(owner) {
  failures.delete(owner);
  draw();
}

function dismiss() {
  const all = [...failures.values()];
  failures.clear();
  draw();
  return all;
}

byId("dismiss").addEventListener("click", dismiss);
byId("retry").addEventListener("click", () => dismiss().forEach(({ retry }) => retry?.()));
