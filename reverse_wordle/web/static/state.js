// All that the page knows, in one place. A view draws from it, and keeps nothing that another view needs.
import { forGood, forThisTab } from "./storage.js";

/** @typedef {{name: string, file: string, of_day?: number}} GivenFile The bytes are in base64. */
/** @typedef {{messages: (string | {text: string, of_day: number})[], files: GivenFile[]}} Input */
/** @typedef {{input: Input, rows: string[], group: string | null, hasDated?: boolean}} Undated Some of its grids name no day, and `rows` is one. */
/** @typedef {{text: string, actions?: [label: string, work: () => unknown][]}} Note */
/** @typedef {{about: string, fields: Fields & Partial<Input>, isLink?: boolean}} Example The sample, or a link's grids with what was added. */
/** @typedef {{text: string, retry?: () => unknown}} Failure */
/** @typedef {{reveal?: boolean, hint?: number, limit?: number}} Disclosure */

const choice = forThisTab.get("choice") ?? forGood.get("choice"); // a new tab starts where the last one was

export const state = {
  group: /** @type {string | null} */ (choice?.group ?? null),
  game: /** @type {string} */ (choice?.game ?? "en"),
  /** What was pasted and is in no group. */
  input: /** @type {Input | null} */ (forThisTab.get("input")),
  /** What waits for the user to name its day. */
  undated: /** @type {Undated[]} */ (forThisTab.get("undated") ?? []),
  /** It stands in for the group and the input, and leaves them as they are. */
  example: /** @type {Example | null} */ (forThisTab.get("link")),

  // The place, which is also in the address.
  view: "today",
  /** Null follows the default day. */
  day: /** @type {number | null} */ (null),
  period: "month",
  /** Empty for the usual table, or else of golf. */
  scoring: "",
  player: /** @type {string | null} */ (null),

  /** The day on show, from one reply. */
  morning: /** @type {Morning | null} */ (null),
  /** The table of a first export, while we still learn from it. */
  firstTable: /** @type {Standings | null} */ (null),
  /** It goes up whenever the games may have changed. */
  version: 0,
  /** How much of the morning the user asked to see. */
  disclosure: /** @type {Disclosure} */ ({}),
  /** The morning is about to be replaced. */
  isOutdated: false,
  isBusy: false,

  notes: /** @type {Note[]} */ ([]),
  failures: /** @type {Failure[]} */ ([]),
  /** The share whose player the user wants to name now, ahead of the queue. */
  naming: /** @type {number | null} */ (null),
  /** The ids of the questions that were open before the last input. Its own are asked first. */
  olderQuestions: /** @type {string[]} */ ([]),
  /** The user has put the questions away until their next action. */
  isPostponed: false,
  countsLate: false,
  isContrast: false,
};

/** @type {(() => void)[]} */
const watchers = [];

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const watcher of watchers) watcher();
}

/** Call `react` after each update that changes one of the selected values. @param {() => unknown[]} select @param {() => unknown} react */
export function watch(select, react) {
  /** @type {unknown[] | undefined} */
  let before;
  watchers.push(() => {
    const now = select();
    if (before && now.every((value, at) => value === before?.[at])) return;
    before = now;
    react();
  });
}

/** The group whose games are on show. */
export const shownGroup = () => (state.example ? null : state.group);

/** The fields that name a group or an input in a request, or null if there is neither. @returns {Fields | null} */
export function sourceOf({ group, game, input, example } = state) {
  if (example) return example.fields;
  if (group) return { group };
  // English is only assumed, and the reply says so if nothing in the input bears it out.
  return input && { name: input.files.length ? null : "The pasted text", of_day: "", ...input, game: game === "en" ? null : game };
}

/** The fields that name the chosen scoring in a request. */
export const scoring = () => (state.scoring ? { golf: true, scoring: state.scoring } : {});

/** The source, with the day on show. */
export const subject = () => ({ ...sourceOf(), day: state.morning?.day });

function rememberChoice() {
  for (const storage of [forThisTab, forGood]) storage.set("choice", { group: state.group, game: state.game });
}

/** The names of the files that will not outlast a reload. @type {string[]} */
export let unsaved = [];

/** A tab stores only some megabytes. The largest files give way, so that they cost no paste. */
function rememberInput() {
  const { input } = state;
  const bySize = (input?.files ?? []).toSorted((one, other) => one.file.length - other.file.length);
  unsaved = [];
  while (!forThisTab.set("input", input && { ...input, files: input.files.filter((each) => bySize.includes(each)) }) && bySize.length) {
    unsaved.push(/** @type {GivenFile} */ (bySize.pop()).name);
  }
}

watch(() => [state.group, state.game], rememberChoice);
watch(() => [state.input], rememberInput);
watch(() => [state.example], () => forThisTab.set("link", state.example?.isLink ? state.example : null));
watch(() => [state.undated], () => forThisTab.set("undated", state.undated));
