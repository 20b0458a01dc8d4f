// Asking the server, where only the newest question matters.
import { plainNames } from "./draw.js";
import { clearError, showError } from "./errors.js";
import { forGood } from "./storage.js";

let token = forGood.get("token");

/** From the link that `serve` printed. Returns whether the address held one. */
export function takeToken() {
  const given = location.hash.match(/^#token=([\w-]+)$/)?.[1];
  if (!given) return false;
  forGood.set("token", (token = given));
  history.replaceState(null, "", location.pathname);
  return true;
}

async function ask(route, body, signal) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`api/${route}`, { signal, headers, ...post }).catch(() => {
    throw new Error("The page has lost touch with the program behind it. Is that still running?");
  });
  const reply = await response.json().catch(() => ({}));
  signal.throwIfAborted();
  if (response.ok) return reply;
  const error = new Error(reply.error ?? "Something went wrong on our side.");
  throw Object.assign(error, { status: response.status, rows: reply.rows, topic: reply.topic });
}

/**
 * A function that runs `work(ask)` and cancels the work before it, while `card` looks busy. With no work, it only cancels.
 * If the work fails, `failed(error)` is called. Unless that returns true, the error is shown, with an offer to retry.
 */
export function latestOnly(card = {}) {
  let current;
  return async function run(work, failed) {
    current?.abort();
    const { signal } = (current = new AbortController());
    clearError(run);
    card.ariaBusy = "true";
    try {
      if (work) await work((route, body) => ask(route, body, signal));
    } catch (error) {
      if (signal.aborted) return;
      if (failed?.(error) !== true) showError(run, error.message, () => run(work, failed));
    }
    if (!signal.aborted) card.ariaBusy = "false";
  };
}

/** For `failed`: the refusal of what was just typed goes in a line beside the field. */
export const refusalIn = (line) => (error) => {
  const isRefusal = [400, 422].includes(error.status);
  if (isRefusal) line.textContent = plainNames(error.message);
  return isRefusal;
};
