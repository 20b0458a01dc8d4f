// Asking the engine. Actions wait for their turn, so that none is lost. Of other questions only the newest matters.
import { state, update } from "./state.js";
import { send } from "./transport.js";

/** The engine understood and said no, so asking again would not help. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{error?: string, topic?: string, rows?: number[], game?: string, near?: string[], grid?: string, day?: number, group?: string}} reply
   */
  constructor(status, { error = "Something went wrong on our side.", topic, rows, game, near = [], grid, day, group }) {
    super(error);
    this.status = status;
    this.topic = topic;
    this.rows = rows;
    this.game = game;
    this.near = near;
    this.grid = grid;
    this.day = day;
    this.group = group;
  }
}

/**
 * @template {keyof Replies} Route
 * @param {Route} route @param {Fields} [body] @param {AbortSignal} [signal]
 * @returns {Promise<Replies[Route]>}
 */
export async function ask(route, body, signal) {
  const [status, reply] = await send(route, body, signal);
  signal?.throwIfAborted();
  if (status === 200) return reply;
  throw status > 500 ? new Error(reply.error ?? "The program behind this page did not answer.") : new Refusal(status, reply);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
/** @param {unknown} error */
export const topicOf = (error) => (error instanceof Refusal ? error.topic : undefined);

/** @param {unknown} error @param {() => unknown} retry */
function showFailure(error, retry) {
  update({ notes: [], failures: [...state.failures, { text: messageOf(error), retry: error instanceof Refusal ? undefined : retry }] });
}

/** @type {Promise<unknown>} */
let last = Promise.resolve();
let waiting = 0;

/** Run `work` after the actions before it. If one of those loses the engine or is cancelled, so is this. @param {() => unknown} work */
export async function inTurn(work) {
  const before = waiting++ ? last : Promise.resolve();
  update({ isBusy: true });
  last = before.catch((error) => error instanceof Refusal || Promise.reject(error)).then(work);
  try {
    await last;
  } finally {
    update({ isBusy: --waiting > 0 });
  }
}

/** An action of the user's, whose failure goes in the dock. @param {() => unknown} work @returns {Promise<void>} */
export function act(work) {
  update({ failures: [] });
  return inTurn(work).catch((error) => showFailure(error, () => act(work)));
}

/**
 * A function that runs `work(ask)` and cancels the work before it, while `card` looks busy. With no work, it only cancels.
 * A refusal goes to `refused` if that is given, and any other failure in the dock.
 * @param {HTMLElement} [card]
 */
export function latestOnly(card) {
  /** @type {AbortController | undefined} */
  let current;
  /** @param {((ask: Ask) => unknown) | false | null} [work] @param {(refusal: Refusal) => unknown} [refused] */
  return async function run(work, refused) {
    current?.abort();
    const { signal } = (current = new AbortController());
    if (card) card.ariaBusy = "true";
    try {
      if (work) await work((route, body) => ask(route, body, signal));
    } catch (error) {
      if (signal.aborted) return;
      if (refused && error instanceof Refusal) refused(error);
      else showFailure(error, () => signal.aborted || run(work, refused));
    }
    if (card && !signal.aborted) card.ariaBusy = "false";
  };
}
