// How a request reaches the engine: here, in a worker. It takes one at a time, so those that nobody waits for can be dropped.
import { byId, onClick, write } from "./draw.js";

const FAILED = "The engine could not be loaded. Check your connection, and retry.";
const STALL_MS = 20_000;

/** @type {Worker | null} */
let worker = null;
/**
 * The first is with the worker.
 * @type {{route: string, body?: Fields, signal?: AbortSignal, resolve(reply: [number, any]): void, reject(error: Error): void}[]}
 */
let waiting = [];
let stallTimer = 0;
/** @type {(value?: unknown) => void} */
let reportReady;

/** After the engine's first reply, however many tries that took. */
export const ready = new Promise((resolve) => (reportReady = resolve));
export const takeToken = () => false;

/** @param {string} text @param {number | null} fraction */
function showWork(text, fraction = null, isDownload = false) {
  byId("work").hidden = !text;
  write("work-text", text);
  if (fraction === null) byId("work-bar").removeAttribute("value");
  else byId("work-bar").setAttribute("value", String(fraction));
  clearTimeout(stallTimer);
  if (isDownload) stallTimer = setTimeout(() => write("work-text", "The download has stalled. Check your connection, or cancel and retry."), STALL_MS);
}

/** Stopping the worker loses nothing: a change is stored whole or not at all. The next request starts a new one. @param {string} message */
function stop(message) {
  worker?.terminate();
  worker = null;
  showWork("");
  for (const { reject } of waiting.splice(0)) reject(new Error(message));
}

/** @param {MessageEvent} event */
function onMessage({ data }) {
  if (data.failure) return stop(data.failure === "load" ? FAILED : "The engine stopped, perhaps for lack of memory. Nothing was lost.");
  if (data.work) return showWork(data.work, data.fraction, data.isDownload);
  showWork("");
  waiting.shift()?.resolve([data.status, JSON.parse(data.text)]);
  reportReady();
  waiting = waiting.filter(({ signal, reject }) => !signal?.aborted || reject(signal.reason));
  handOver();
}

function handOver() {
  if (!waiting.length) return;
  if (!worker) {
    worker = Object.assign(new Worker(new URL("worker.js", import.meta.url), { type: "module" }), { onmessage: onMessage, onerror: () => stop(FAILED) });
    showWork("Loading the engine. You can paste meanwhile.", 0, true);
  }
  worker.postMessage({ route: waiting[0].route, content: JSON.stringify(waiting[0].body ?? {}) });
}

/**
 * @param {string} route @param {Fields} [body] @param {AbortSignal} [signal]
 * @returns {Promise<[number, any]>} The status and the reply.
 */
export function send(route, body, signal) {
  return new Promise((resolve, reject) => waiting.push({ route, body, signal, resolve, reject }) === 1 && handOver());
}

onClick("cancel", () => stop("Cancelled."));
