// What the user can do to the games, and what we say of it. Each function here must run in its turn: see `act`.
import { act, ask, messageOf, topicOf } from "./api.js";
import { counted, number } from "./draw.js";
import { askName } from "./dialog.js";
import { show, showAgain } from "./morning.js";
import { sourceOf, state, update } from "./state.js";

/** @typedef {import("./state.js").Input} Input */
/** @typedef {NonNullable<import("./state.js").Note["actions"]>} Actions */

const LIKELIEST = 4; // names that are offered for a tie

/** @param {string} label @param {() => unknown} work @returns {Actions[number]} */
export const offer = (label, work) => [label, () => act(work)];
/** @param {string} text @param {Actions} actions */
export const say = (text, ...actions) => update({ notes: [{ text, actions }] });

/** What can be done about a note. `again` repeats the action that led to it. @param {Offer} details @param {string} group @param {() => unknown} [again] */
function actionsFor({ topic, change: id, day, player, ...more }, group, again) {
  /** @param {string} label @param {GroupChange} action @param {Fields} fields */
  const mend = (label, action, fields = {}) => offer(label, () => change(action, { group, ...fields }));
  const tied = { group, day, id: more.id };
  const someoneElse = () => askName("Who else had this grid?", (also, checks_spelling) => change("correct", { ...tied, also, checks_spelling }));
  /** @type {Record<string, Actions>} */
  const all = {
    changed: [mend("Undo", "undo", { change: id })],
    "set aside": [mend("Undo", "undo", { change: id })],
    undone: [mend("Redo", "redo", { change: id })],
    merge: [mend("They are one", "merge", { player: more.other, to_player: more.into })],
    "new name": [mend("Show that name", "rename", { player, to_player: more.name })],
    "second grid": [mend("Replace it", "correct", { day, player, grid: more.grid })],
    "second score": [mend("Replace it", "correct", { day, player, score: more.score })],
    talk: [mend("Count it", "correct", { day, player, score: more.score })],
    tie: [...(state.morning?.absent ?? []).slice(0, LIKELIEST).map((also) => mend(also, "correct", { ...tied, also })), ["Someone else…", someoneElse]],
    forgotten: [offer("Ask them back", () => change("remember", { group, player }).then(again))],
    "forgotten day": [offer("Take it in again", () => change("remember", { group, day }).then(again))],
  };
  return all[topic];
}

/** @param {Noted} reply @param {string} group @param {() => unknown} [again] */
function sayNotes({ notes = [], offers = [] }, group, again) {
  const details = new Map(offers.map((each) => [each.note, each]));
  const withActions = notes.map((text) => ({ text, offered: details.get(text) }));
  update({ notes: withActions.map(({ text, offered }) => ({ text, actions: offered && actionsFor(offered, group, again) })) });
}

/** Change the group, and stay on the day. @param {GroupChange} action @param {Fields} fields */
export async function change(action, fields = {}) {
  const group = String(fields.group ?? state.group);
  const reply = await ask(`group/${action}`, { ...fields, group });
  // A group goes with the change that made it, and comes back with it.
  await (group === state.group ? showAgain() : show(null, { group }));
  sayNotes(reply, group);
}

/** @param {Input | null} one @param {Input} other @returns {Input} */
const joined = (one, other) => ({ ...one, messages: [...(one?.messages ?? []), ...other.messages], files: [...(one?.files ?? []), ...other.files] });

/** @param {string} text */
const inBase64 = (text) => btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));

/** @param {import("./state.js").GivenFile[]} files */
export async function importGroups(files) {
  for (const file of files) {
    const reply = await ask("group/import", file);
    await show(null, { group: reply.name, example: null });
    sayNotes(reply, reply.name);
  }
}

/** Take in a paste or files. @param {Input} input */
export async function take(input) {
  try {
    await (state.group ? store(input) : keep(input));
  } catch (error) {
    if (topicOf(error) !== "backup") throw error;
    await importGroups([...input.files, ...input.messages.map((text) => ({ name: "The pasted group", file: inBase64(text) }))]);
  }
}

/** @param {Morning} morning */
const gridsIn = ({ grids, scores, skipped }) => Object.values(skipped).reduce((sum, count) => sum + count, grids + scores.length);

/** Without a group, it joins what this tab was given before. @param {Input} input @returns {Promise<void>} */
async function keep(input, mayRepeat = false) {
  const [before, shown] = [state.input, state.example ? null : state.morning];
  const known = [...(before?.messages ?? []), ...(before?.files ?? []).map(({ file }) => file)];
  if (!mayRepeat && [...input.messages, ...input.files.map(({ file }) => file)].every((each) => known.includes(each))) {
    return say("You gave us that already, so it counts once.", offer("Another player had it too", () => keep(input, true)));
  }
  const morning = await show(null, { input: joined(before, input), example: null }).catch(async (error) => {
    if (topicOf(error) !== "other game") throw error;
    const other = (await ask("games")).find(({ game }) => game === error.game);
    if (!other) throw error;
    say(`These grids are of ${other.title}.`, offer(`Read them as ${other.title}`, () => choose({ game: other.game, input: joined(before, input) })));
  });
  if (!morning) return;
  const added = gridsIn(morning) - (shown ? gridsIn(shown) : 0);
  const outcome = morning.verdict ? `${morning.verdict.headline}, from ${counted(morning.grids, "grid")}.` : "These scores count under League.";
  const text = added || !shown ? outcome : "We found no grid in that.";
  update({ notes: [{ text, actions: [offer("Undo", () => choose({ input: before }))] }, ...(morning.notes ?? []).map((text) => ({ text }))] });
}

/** @param {Input} input @param {number | string | null} day Of the grids that name none. */
async function store(input, day = null) {
  const [group, before] = [String(state.group), state.morning];
  let morning;
  try {
    morning = await show(day, { example: null }, { ...sourceOf({ ...state, group: null, example: null, input }), game: null, of_day: input.of_day });
  } catch (error) {
    if (topicOf(error) === "no day") return askDay(input, messageOf(error));
    if (topicOf(error) !== "no group") throw error;
    await show(null, { group: null, input: joined(state.input, input) });
    return say(`The group ${group} is gone, so this was not stored.`);
  }
  if (!morning?.group) return say(morning?.notes?.join(" ") ?? "Nothing was stored.");
  const unnamed = morning.shares.filter(({ likely_players }) => likely_players).map(({ id }) => id);
  const fresh = unnamed.filter((id) => !before?.shares.some((share) => share.id === id));
  update({ naming: [...new Set([...fresh, ...(fresh.length ? state.naming : unnamed)])], input: input === state.input ? null : state.input });
  sayNotes(morning.notes?.length ? morning : { notes: ["The group had that already."] }, group, () => store(input, day));
}

/** @param {Input} input @param {string} question */
function askDay(input, question) {
  const { today = null, day = null } = state.morning ?? {};
  /** @type {[string, number][]} */
  const days = today === null ? [] : [["Today", today], ["Yesterday", today - 1]];
  if (day !== null && !days.some(([, each]) => each === day)) days.push([`Day ${number(day)}`, day]);
  const another = () => askName("Which day are they of?", (typed) => store(input, typed), "A number or a date");
  say(question, ...days.map(([label, each]) => offer(label, () => store(input, each))), ["Another day…", another]);
}

/** Go to another group, game or input. @param {import("./morning.js").Choice} choice */
export async function choose(choice) {
  update({ notes: [] });
  await show(null, { example: null, ...choice });
  const { group, input } = state;
  if (choice.group && group && input) say(`What you pasted before is not in ${group}.`, offer("Add it", () => store(input)));
}

/** What was pasted goes into the new group. @param {string} group @param {string} game */
export async function startGroup(group, game) {
  const { name } = await ask("group/start", { group, game });
  await choose({ group: name });
  if (!state.input) return say(`Started ${name}. What you paste now is kept there.`);
  await store(state.input).catch((error) => say(messageOf(error)));
}
