// Fetching the day on show. Each function here must run in its turn: see `act`.
import { ask, Refusal, topicOf } from "./api.js";
import { sourceOf, state, subject, update } from "./state.js";

const [GROUP_BOARDS, FIRST_BOARDS] = [30, 12];

/** @typedef {Partial<Pick<typeof state, "group" | "game" | "input" | "example">>} Choice */

/** Swedes write a date as the API wants it. */
const localDate = () => new Date().toLocaleDateString("sv");
let askedOn = localDate();

/** @param {Fields} fields */
const askMorning = (fields) => ask("morning", { limit: fields.group ? GROUP_BOARDS : FIRST_BOARDS, date: (askedOn = localDate()), ...fields });

/** @param {Morning | null} morning @param {Choice} choice */
function adopt(morning, choice) {
  const stored = morning?.group ? { group: morning.group, game: morning.game } : {};
  const day = morning?.day === morning?.default_day ? null : morning?.day;
  // A reply must not stay up under a day that it was not about.
  const notes = morning?.day === state.morning?.day ? state.notes : [];
  update({ ...choice, ...stored, morning, day, notes, naming: null, disclosure: {}, version: state.version + 1 });
}

/**
 * Show a day, or with null the default one, with the word hidden. If that fails, all stays as it was.
 * @param {number | string | null} day @param {Choice} choice What changes with it.
 * @param {Fields} [added] Input for the group.
 * @returns {Promise<Morning | null>}
 */
export async function show(day, choice = {}, added) {
  const source = sourceOf({ ...state, ...choice });
  update({ isOutdated: true });
  try {
    const morning = source && (await askMorning({ ...source, ...added, day }));
    if (!source?.group || morning?.group) adopt(morning, choice); // or else the group turned the input down
    return morning;
  } catch (error) {
    if (!(error instanceof Refusal) || added) throw error;
    if (error.topic === "missing day" && day !== null) return show(null, choice);
    if (!source?.group || (error.topic !== "no group" && error.status !== 403)) throw error;
    const text = error.status === 403 ? error.message : `The group ${source.group} is gone.`;
    await show(null, { ...choice, group: null });
    update({ notes: [{ text }] });
    return null;
  } finally {
    update({ isOutdated: false });
  }
}

/** Show the same day anew, after a change. */
export const showAgain = () => show(state.morning?.day ?? null);

/** @param {Morning} morning */
const essence = ({ day, days, absent, scores, verdict, shares }) =>
  JSON.stringify([day, days, absent, scores, verdict?.confidence, shares.slice(0, GROUP_BOARDS).map(({ id, rows, player }) => [id, rows, player])]);

/** Midnight may have passed, or another tab, a bot or the command line may have changed the group. What still holds stays. */
export async function refresh() {
  const shown = state.morning;
  if (!shown || state.example || (!shown.group && askedOn === localDate())) return;
  try {
    const morning = await askMorning({ ...sourceOf(), day: state.day });
    if (essence(morning) !== essence(shown)) return adopt(morning, {});
    const { revision, today, questions, yesterday } = morning;
    const isSame = JSON.stringify([revision, today, questions, yesterday]) === JSON.stringify([shown.revision, shown.today, shown.questions, shown.yesterday]);
    if (!isSame) update({ morning: { ...shown, revision, today, questions, yesterday }, version: state.version + 1 });
  } catch (error) {
    if (topicOf(error) !== "no group") throw error;
    await show(null);
  }
}

/** The word reaches the browser only by this. @param {import("./state.js").Disclosure} more @param {Fields} question */
export async function disclose(more, question = {}) {
  const disclosure = { ...state.disclosure, ...more };
  const morning = await askMorning({ ...subject(), ...disclosure, ...question });
  // Outside a group each reply has a new card, whose seal is not the one that may have been posted.
  update({ morning: morning.group ? morning : { ...morning, card: state.morning?.card ?? null }, disclosure });
}
