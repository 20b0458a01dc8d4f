// How a request reaches the engine: here, in a worker. It takes one at a time, so those that nobody waits for can be dropped.
import { byId } from "./draw.js";

const FAILED = "The engine could not be loaded. Check your connection, and retry.";
let worker = null;
let waiting = []; // the first is with the worker
let reportReady;

export const ready = new Promise((resolve) => (reportReady = resolve));
export const takeToken = () => false;

function showWork(text, fraction = null) {
  byId("work").hidden = !text;
  byId("work-text").textContent = text;
  fraction === null ? byId("work-bar").removeAttribute("value") : (byId("work-bar").value = fraction);
}

/** Stopping the worker loses nothing: a change is stored whole or not at all. The next request starts a new one. */
function stop(message) {
  worker?.terminate();
  worker = null;
  showWork("");
  for (const { reject } of waiting.splice(0)) reject(new Error(message));
}

function onMessage({ data }) {
  if (data.failure) return stop(data.failure === "load" ? FAILED : "The engine stopped, perhaps for lack of memory. Nothing was lost.");
  if (data.work) return showWork(data.work, data.fraction);
  showWork("");
  waiting.shift().resolve([data.status, JSON.parse(data.text)]);
  reportReady();
  waiting = waiting.filter(({ signal, reject }) => !signal?.aborted || reject(signal.reason));
  handOver();
}

function handOver() {
  if (!waiting.length) return;
  worker ??= Object.assign(new Worker(new URL("worker.js", import.meta.url), { type: "module" }), {
    onmessage: onMessage,
    onerror: () => stop(FAILED),
  });
  worker.postMessage({ route: waiting[0].route, content: JSON.stringify(waiting[0].body ?? {}) });
}

/** Resolves to the status and the reply. */
export function send(route, body, signal) {
  return new Promise((resolve, reject) => waiting.push({ route, body, signal, resolve, reject }) === 1 && handOver());
}

byId("cancel").addEventListener("click", () => stop("Cancelled."));
