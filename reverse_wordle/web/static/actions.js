// What the user can do to the games, and what we say of it. Each function here must run in its turn: see `act`.
import { act, ask, messageOf, Refusal, topicOf } from "./api.js";
import { counted, number } from "./draw.js";
import { openDialog } from "./dialog.js";
import { refresh, show, showAgain } from "./morning.js";
import { scoring, sourceOf, state, unsaved, update } from "./state.js";

/** @typedef {import("./state.js").Input} Input */
/** @typedef {import("./state.js").Undated} Undated */
/** @typedef {NonNullable<import("./state.js").Note["actions"]>} Actions */

/** @type {Record<string, string>} */
export const REASONS = {
  "other game": "from another game or language",
  "future day": "from a day that has not come",
  "no day": "without a day, among several days",
  "not five wide": "not five squares wide",
  "impossible row": "with a row that cannot occur",
  "wrong score": "whose rows contradict the score",
  "cut off": "cut off before the end",
  "unreadable score": "that cannot be read as a score",
  "undated summary": "from a summary without a date",
  unfinished: "of a game that is not over",
  repeat: "repeated, quoted, forwarded or a player's second",
};

/** A sentence on what some input held and we skipped, or none. @param {Morning["skipped"]} skipped @param {string[]} told Reasons that need no word here. */
function leftOut(skipped, ...told) {
  const reasons = Object.keys(skipped).filter((reason) => !["other day", "repeat", ...told].includes(reason));
  return reasons.length ? [`Left out: ${reasons.map((reason) => `${number(skipped[reason])} ${REASONS[reason] ?? reason}`).join(", ")}.`] : [];
}

/** @param {string} label @param {() => unknown} work @returns {Actions[number]} */
export const offer = (label, work) => [label, () => act(work)];
/** @param {string} text @param {Actions} actions */
export const say = (text, ...actions) => update({ notes: [{ text, actions }] });

/** What can be done about a note. `again` repeats the action that led to it. @param {Offer} details @param {string} group @param {() => unknown} [again] */
function actionsFor({ topic, change: id, day, player, ...more }, group, again) {
  /** @param {string} label @param {GroupChange} action @param {Fields} fields */
  const mend = (label, action, fields = {}) => offer(label, () => change(action, { group, ...fields }));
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
    forgotten: [offer("Ask them back", () => change("remember", { group, player }).then(again))],
    "forgotten day": [offer("Take it in again", () => change("remember", { group, day }).then(again))],
  };
  return all[topic];
}

/** Whether the queue asks this too. @param {Offer} offered */
function isQueued({ topic, day, player, other, into }) {
  const questions = state.morning?.questions ?? [];
  if (topic === "merge") return questions.some((each) => [other, into].every((name) => name === each.other || name === each.into));
  return questions.some((each) => topic.startsWith(each.topic) && each.day === day && each.player === (player ?? null));
}

/** @param {Noted} reply @param {string} group @param {() => unknown} [again] */
function sayNotes({ notes = [], offers = [] }, group, again) {
  const details = new Map(offers.map((each) => [each.note, each]));
  const said = notes.map((text) => ({ text, offered: details.get(text) })).filter(({ offered }) => !(offered && isQueued(offered)));
  update({ notes: said.map(({ text, offered }) => ({ text, actions: offered && actionsFor(offered, group, again) })), isPostponed: false });
}

/** Change the group, and stay on the day. @param {GroupChange} action @param {Fields} fields */
export async function change(action, fields = {}) {
  const group = String(fields.group ?? state.group);
  const reply = await ask(`group/${action}`, { ...fields, group }).catch(async (error) => {
    if (error instanceof Refusal) await refresh(); // another tab may be the cause
    throw error;
  });
  // A group goes with the change that made it, and comes back with it.
  await (group === state.group ? showAgain() : show(null, { group }));
  sayNotes(reply, group);
}

/** @param {Input | null} one @param {Input} other @returns {Input} */
const joined = (one, other) => ({ ...one, messages: [...(one?.messages ?? []), ...other.messages], files: [...(one?.files ?? []), ...other.files] });

/** @param {string} text */
const inBase64 = (text) => btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));

/** @param {Fields} fields */
async function importGroup(fields) {
  const reply = await ask("group/import", fields);
  await show(null, { group: reply.name, example: null });
  sayNotes(reply, reply.name);
}

/** @param {import("./state.js").GivenFile[]} files @returns {Promise<void>} */
export async function importGroups(files) {
  for (const [at, file] of files.entries()) {
    try {
      await importGroup({ ...file, checks_group: true });
    } catch (error) {
      if (!(error instanceof Refusal && error.topic === "other group")) throw error;
      /** @param {Fields} fields */
      const goOn = (fields) => importGroup({ ...file, ...fields }).then(() => importGroups(files.slice(at + 1)));
      return openDialog({
        title: error.message,
        fields: [{ name: "group", label: "A name for the one that you import", value: `${error.group} 2` }],
        actions: [
          { label: "Keep them apart", work: ({ group }) => goOn({ group, checks_group: true }) },
          { label: `Add it to ${error.group}`, work: () => goOn({}) },
        ],
      });
    }
  }
}

/** @param {Input["messages"][number]} message */
export const textOf = (message) => (typeof message === "string" ? message : message.text);

/** Take in a paste or files. @param {Input} input */
export async function take(input) {
  try {
    if (state.example?.isLink) return await addToLink(state.example, input);
    if (input.files.length && !state.morning?.days.length) await showFirstTable(input);
    await (state.group ? store(input) : keep(input));
  } catch (error) {
    if (topicOf(error) !== "backup") throw error;
    await importGroups([...input.files, ...input.messages.map((each) => ({ name: "The pasted group", file: inBase64(textOf(each)) }))]);
  } finally {
    update({ firstTable: null });
  }
}

/** @param {import("./state.js").Example} link @param {Input} given */
async function addToLink(link, given) {
  const { messages = [], files = [] } = link.fields;
  const [before, day] = [state.morning, state.morning?.day ?? null];
  const fields = { ...link.fields, ...joined({ messages, files }, day === null ? given : ofDay(given, day)) };
  const after = await show(day, { example: { ...link, fields } });
  if (!after) return;
  const elsewhere = state.group ? `It is not in ${state.group}: for that, close the link and paste again.` : "";
  say([...leftOut(after.skipped), outcome(before, after), elsewhere].join(" "), offer("Undo", () => show(day, { example: link })));
}

/** A table needs no learning, which takes long for a long export. @param {Input} input */
async function showFirstTable(input) {
  const asked = { ...sourceOf({ ...state, group: null, example: null, input }), ...scoring(), period: state.period, luck: false };
  // Whatever is wrong with the input is said when we take it in.
  update({ firstTable: await ask("standings", asked).catch((error) => (error instanceof Refusal ? null : Promise.reject(error))) });
}

/** Each text and file on its own, since what holds no game must not be kept. @param {Input} input */
async function sifted({ messages, files }) {
  /** @type {{kept: Input, undated: Input, rows: string[], said: string[], game?: string}} */
  const found = { kept: { messages: [], files: [] }, undated: { messages: [], files: [] }, rows: [], said: [] };
  for (const input of [...messages.map((each) => ({ messages: [each], files: [] })), ...files.map((each) => ({ messages: [], files: [each] }))]) {
    const name = input.files.at(0)?.name;
    try {
      const { day, grids, shares, days, without_grids, skipped, rejects, notes = [] } = await ask("grids", { ...sourceOf({ ...state, example: null, input }), limit: 1 });
      const hasGames = grids || days.length || without_grids;
      if (grids && day === null) Object.assign(found, { undated: joined(found.undated, input), rows: shares[0].rows });
      else if (hasGames) found.kept = joined(found.kept, input);
      else found.game ??= rejects.find(({ game }) => game)?.game;
      const said = leftOut(skipped, "no day");
      found.said.push(...(said.length || hasGames ? said : [notes.at(0) ?? `We found no grid in ${name ?? "that"}.`]));
    } catch (error) {
      if (!(error instanceof Refusal) || error.topic === "backup") throw error;
      found.said.push(`Left out: ${error.message}`);
    }
  }
  return found;
}

/** The grids by day, and under null those that count for none. @param {Morning | null} morning @returns {Map<number | null, number>} */
function gridsByDay(morning) {
  const counts = new Map();
  counts.set(null, (morning?.day === null ? morning.grids : morning?.skipped["no day"]) ?? 0);
  for (const { day, shares = 0 } of morning?.days ?? []) counts.set(day, shares);
  return counts;
}

/** What became of the new input, and then how sure we are. @param {Morning | null} before @param {Morning} after */
function outcome(before, after) {
  const [had, has] = [gridsByDay(before), gridsByDay(after)];
  const added = [...has.values()].reduce((sum, count) => sum + count) - [...had.values()].reduce((sum, count) => sum + count);
  const days = [...has.keys()].filter((day) => day !== null && has.get(day) !== had.get(day));
  const sure = after.verdict && `${after.verdict.headline}, from ${counted(after.grids, "grid")}.`;
  if (!sure) return "These scores count under League.";
  if (!before) return sure;
  if (added <= 0) return "That adds no grid. Any score in it counts under League.";
  if (!days.length && after.day !== null) return `That has no day, so it does not count yet.`;
  const when = days.length === 1 ? ` of day ${number(Number(days[0]))}` : "";
  return `Added ${counted(added, "grid")}${when}. ${days.includes(after.day) || after.day === null ? sure : ""}`.trim();
}

/** Without a group, it joins what this tab was given before. @param {Input} given @returns {Promise<void>} */
export async function keep(given, mayRepeat = false) {
  const [before, shown] = [state.input, state.example ? null : state.morning];
  /** @param {Input | null} input */
  const contents = (input) => [...(input?.messages ?? []).map(textOf), ...(input?.files ?? []).map(({ file }) => file)];
  if (!mayRepeat && contents(given).every((each) => contents(before).includes(each))) {
    return say("You gave us that already, so it counts once.", offer("Another player had it too", () => keep(given, true)));
  }
  const { kept: dated, undated, rows, said, game } = await sifted(given);
  // Grids without a day are taken for today's while that is on show. That they are of an older day, only the user can say.
  const dayShown = contents(undated).length ? (shown?.day ?? null) : null;
  if (dayShown !== null) await refresh(); // midnight may have passed
  const mustAsk = dayShown !== null && dayShown !== (state.morning?.today ?? dayShown);
  const kept = mustAsk ? dated : joined(dated, dayShown === null ? undated : ofDay(undated, dayShown));
  if (mustAsk) await awaitDay({ input: undated, group: null, rows });
  if (mustAsk && !contents(kept).length && !said.length) return;
  const other = game && !before && !contents(kept).length ? (await ask("games")).find((each) => each.game === game) : null;
  if (other) return say(`These grids are of ${other.title}.`, offer(`Read them as ${other.title}`, () => choose({ game: other.game, input: given })));
  if (!contents(kept).length) {
    if (!shown) return void (await show(null, { input: given, example: null })); // its refusal says what the input lacks
    return say(`Nothing was added. ${[...new Set(said)].join(" ")}`);
  }
  const morning = await show(null, { input: joined(before, kept), example: null });
  if (!morning) return;
  const tooLarge = unsaved.filter((name) => kept.files.some((each) => each.name === name));
  const lost = tooLarge.map((name) => `${name} is too large to outlast a reload. A group would keep it.`);
  const notes = [...(morning.notes ?? []).filter((text) => !shown?.notes?.includes(text)), ...lost];
  const text = [...new Set(said), outcome(shown, morning)].join(" ");
  const { day } = morning;
  // Whatever counts under this day now must stay with it when another day's grids come.
  if (day !== null && morning.days.length === 1 && state.input) update({ input: ofDay(state.input, day) });
  const isUndated = day !== null && (morning.skipped["no day"] ?? 0) > (shown?.skipped["no day"] ?? 0);
  const actions = [...(isUndated ? [offer(`Those without a day are of day ${number(day)}`, () => dateInput(day))] : []), offer("Undo", () => choose({ input: before }))];
  update({ notes: [{ text, actions }, ...notes.map((text) => ({ text }))] });
}

/** The input, with this day for its grids that have none. @param {Input} input @param {number} day @returns {Input} */
export function ofDay({ messages, files }, day) {
  const texts = messages.map((each) => (typeof each === "string" ? { text: each, of_day: day } : each));
  return { messages: texts, files: files.map((each) => ({ of_day: day, ...each })) };
}

/** What was pasted so far and names no day is of this one. Later input is not. @param {number} day */
export function dateInput(day) {
  update({ notes: [] });
  return show(day, { input: state.input && ofDay(state.input, day) });
}

/** @param {Input} input @param {number | string | null} day Of the grids that name none, unless those are skipped. */
export async function store(input, day = null, skips_undated = false) {
  const group = String(state.group);
  update({ olderQuestions: (state.morning?.questions ?? []).map(({ id }) => id) });
  let morning;
  try {
    morning = await show(day, { example: null }, { ...sourceOf({ ...state, group: null, example: null, input }), game: null, of_day: undefined, skips_undated });
  } catch (error) {
    if (error instanceof Refusal && error.topic === "no day") return awaitDay({ input, group, rows: error.grid?.split(" ") ?? [], hasDated: error.day !== undefined });
    if (topicOf(error) !== "no group") throw error;
    await show(null, { group: null, input: joined(state.input, input) });
    return say(`The group ${group} is gone, so this was not stored.`);
  }
  if (!morning?.group) return say(morning?.notes?.join(" ") ?? "Nothing was stored.");
  update({ input: input === state.input ? null : state.input });
  const isNews = morning.offers?.some(({ topic }) => ["changed", "forgotten", "forgotten day"].includes(topic));
  const notes = [...leftOut(morning.skipped), ...(isNews ? [] : ["The group had that already."]), ...(morning.notes ?? [])];
  sayNotes({ ...morning, notes }, group, () => store(input, day, skips_undated));
}

/** @param {Undated} undated */
async function awaitDay(undated) {
  await refresh(); // so that Today is not last night's
  const others = state.undated.filter((each) => JSON.stringify(each) !== JSON.stringify(undated));
  update({ undated: [undated, ...others], notes: [], isPostponed: false, input: undated.input === state.input ? null : state.input });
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
