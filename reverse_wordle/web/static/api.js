// Asking the engine, where only the newest question matters.
import { plainNames } from "./draw.js";
import { clearError, showError } from "./errors.js";
import { send } from "./transport.js";

async function ask(route, body, signal) {
  const [status, reply] = await send(route, body, signal);
  signal.throwIfAborted();
  if (status === 200) return reply;
  throw Object.assign(new Error(reply.error ?? "Something went wrong on our side."), { status, rows: reply.rows, topic: reply.topic });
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
