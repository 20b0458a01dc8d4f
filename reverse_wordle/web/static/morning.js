// Fetching the day on show. Each function here must run in its turn: see `act`.
import { ask, Refusal, topicOf } from "./api.js";
import { sourceOf, state, subject, update } from "./state.js";

const [GROUP_BOARDS, FIRST_BOARDS] = [30, 12];

/** @typedef {Partial<Pick<typeof state, "group" | "game" | "input" | "example">>} Choice */

/** @param {Fields} fields */
const askMorning = (fields) => ask("morning", { limit: fields.group ? GROUP_BOARDS : FIRST_BOARDS, ...fields });

/** @param {Morning | null} morning @param {Choice} choice */
function adopt(morning, choice) {
  const stored = morning?.group ? { group: morning.group, game: morning.game } : {};
  const day = morning?.day === morning?.default_day ? null : morning?.day;
  const naming = morning?.day === state.morning?.day && morning?.group === state.morning?.group ? state.naming : [];
  update({ ...choice, ...stored, morning, day, naming, disclosure: {}, version: state.version + 1 });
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

/** Another tab, a bot or the command line may have changed the group. What is on show stays, if it still holds. */
export async function refresh() {
  const shown = state.morning;
  if (!shown?.group) return;
  try {
    const morning = await askMorning({ group: state.group, day: state.day });
    if (essence(morning) === essence(shown)) update({ version: state.version + 1 });
    else adopt(morning, {});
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
