// How a request reaches the engine: here, by way of `serve`. The site has its own version of this file.
import { forGood } from "./storage.js";

let token = forGood.get("token");

/**
 * @param {string} route @param {Fields} [body] @param {AbortSignal} [signal]
 * @returns {Promise<[number, any]>} The status and the reply.
 */
export async function send(route, body, signal) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`api/${route}`, { signal, headers, ...post }).catch(() => {
    throw new Error("The page has lost touch with the program behind it. Is that still running?");
  });
  return [response.status, await response.json().catch(() => ({}))];
}

/** From the link that `serve` printed. Returns whether the address held one. */
export function takeToken() {
  const given = location.hash.match(/^#token=([\w-]+)$/)?.[1];
  if (!given) return false;
  forGood.set("token", (token = given));
  history.replaceState(null, "", location.pathname);
  return true;
}
