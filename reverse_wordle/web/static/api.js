// Asking the server, where only the newest question matters.

async function ask(route, body, signal) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${route}`, { signal, ...(body && post) }).catch(() => {
    throw new Error("The server does not answer. Is reverse-wordle serve still running?");
  });
  const reply = await response.json().catch(() => ({}));
  signal.throwIfAborted();
  if (!response.ok) throw new Error(reply.error ?? "The server failed. Its terminal may say why.");
  return reply;
}

/**
 * A function that runs `work(ask)` and cancels the work before it, while `card` looks busy.
 * If the work fails, its message goes in `errorLine` and `failed` is called.
 */
export function latestOnly(card, errorLine) {
  let current;
  return async (work, failed = () => {}) => {
    current?.abort();
    const { signal } = (current = new AbortController());
    errorLine.textContent = "";
    card.ariaBusy = "true";
    try {
      await work((route, body) => ask(route, body, signal));
    } catch (error) {
      if (signal.aborted) return;
      errorLine.textContent = error.message;
      failed();
    }
    if (!signal.aborted) card.ariaBusy = "false";
  };
}
