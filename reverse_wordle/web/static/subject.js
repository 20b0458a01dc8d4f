// What the page is about: a day of the input, or of the group once the input is in it.
import { latestOnly } from "./api.js";
import { choice, choose, gameNamed, onChoice, refreshGroups, storedGroup } from "./choice.js";
import { openDialog } from "./dialog.js";
import { byId, counted, dayLabel, isAvatar, number, onSubmit } from "./draw.js";
import { clearInput, given, isSample, onInput } from "./input.js";
import { showNotes } from "./notes.js";

export const FIRST_BOARDS = 12;
const MOST_FRIENDS = 30; // grids a day; a crowd's posts are about its busiest day, and friends' about their latest

const run = latestOnly();
const listeners = [];
let hasChoices = false;
let current = null;
let toStore = null; // the fields with which the input is to go into the group
let intake = null; // the reply to the last input that went in

/** The fields that name it in a request; null until `settle` has found it. */
export const subject = () => current;
export const hasIntake = () => Boolean(intake);
/** The listener is called at once on any change of input, group, game or day. */
export const onChange = (listener) => listeners.push(listener);

export function changed() {
  current = null;
  byId("store").hidden = byId("other-game").hidden = true;
  listeners.forEach((listener) => listener());
}

/** Make a change to the chosen group, say what it did, and show everything anew. */
export async function changeGroup(ask, action, fields = {}) {
  const { group = choice().group } = fields;
  const reply = await ask(`group/${action}`, { ...fields, group });
  await refreshGroups(ask);
  intake = null;
  if (action === "redo") choose({ group }); // it may have gone with the change that made it
  storedGroup() ? changed() : choose({ group: null });
  showOffers(reply, { group });
}

/** Each note, with a button for what can be done about it. `input` names the group, and holds what was given. */
export function showOffers({ notes, offers = [] }, input) {
  const change = (action, fields) => () => run((ask) => changeGroup(ask, action, { group: input.group, ...fields }));
  const undo = (offer) => ["Undo", change("undo", { change: offer.change })];
  const offered = {
    changed: undo,
    "set aside": undo,
    undone: () => ["Redo", change("redo")],
    merge: ({ other, into }) => ["They are one", change("merge", { player: other, to_player: into })],
    "new name": ({ player, name }) => ["Show that name", change("rename", { player, to_player: name })],
    "second grid": ({ day, player, grid }) => ["Replace it", change("correct", { day, player, grid })],
    tie: ({ day, id, player }) => ["Yes, add it", () => openDialog({
      title: "Who else had this grid?",
      fields: [{ name: "also", label: "Player", suggestions: Object.keys(storedGroup().players).filter((each) => each !== player && !isAvatar(each)) }],
      actions: [{ label: "Add", work: ({ also }, ask) => changeGroup(ask, "correct", { day, id, also }) }],
    })],
    forgotten: ({ player }) => ["Ask them back", () => run(async (ask) => {
      await ask("group/remember", { group: input.group, player });
      if (input.messages || input.files) await store(ask, input);
      changed();
    })],
  };
  showNotes(notes.map((text) => {
    const offer = offers.find(({ note }) => note === text);
    return [text, ...(offered[offer?.topic]?.(offer) ?? [])];
  }));
}

async function store(ask, input) {
  intake = await ask("grids", { ...input, limit: FIRST_BOARDS });
  toStore = null;
  clearInput(); // or a later keystroke in it would store the same games again
  byId("day").value = "";
  await refreshGroups(ask);
  showOffers({ notes: ["The group had these shares already."], ...intake }, input);
}

function showDays({ days }, automatic) {
  const picked = byId("day").value;
  const option = (each) =>
    new Option(`${dayLabel(each)} · ${counted(each.shares, "grid")}`, each.day, false, picked === String(each.day));
  const first = days.length ? [new Option(`Automatic (${number(automatic)})`, "")] : [];
  byId("day").replaceChildren(...first, ...days.map(option).reverse());
  byId("day-picker").hidden = !days.length;
}

function offerToStore(question, needsDay) {
  byId("store").hidden = false;
  byId("store-note").textContent = question;
  byId("store-day-label").hidden = !needsDay;
}

function offerOtherGame({ grids, rejects }) {
  const other = gameNamed(rejects.find(({ game }) => game)?.game);
  byId("other-game").hidden = Boolean(grids || !other || storedGroup());
  if (other) Object.assign(byId("other-game"), { value: other.game, textContent: `Read as ${other.title}` });
}

/** The fields without the day, and what they hold. */
async function source(ask) {
  const { game, group } = choice();
  const listed = async (fields) => [fields, await ask("grids", { ...fields, limit: FIRST_BOARDS })];
  if (given()) {
    // English is only assumed, and the reply says so if nothing in the input bears it out.
    const [input, read] = await listed({ ...(game !== "en" && { game }), ...given() });
    offerOtherGame(read);
    showNotes(read.notes?.filter((note) => !group || !read.offers.some((offer) => offer.note === note)));
    if (!group || isSample() || !read.grids) return [input, read];
    if (!toStore) return offerToStore("Add these grids to the group?", false), [input, read];
    try {
      await store(ask, { ...input, group, ...toStore });
    } catch (error) {
      if (error.topic !== "no day" && !(toStore?.day && error.status === 400)) throw error;
      return offerToStore(error.message, true), [input, read];
    }
  }
  return storedGroup()?.shares ? listed({ game, group }) : [];
}

function automaticDay({ day, days }, { group }) {
  if (group) return days.some((each) => each.day === intake?.day) ? intake.day : day;
  const begun = days.filter((each) => each.day <= (gameNamed(choice().game).today ?? Infinity));
  return days.every(({ shares }) => shares <= MOST_FRIENDS) ? (begun.at(-1)?.day ?? day) : day;
}

/** Find the subject, and return its grids; null if there is none. */
export async function settle(ask) {
  const [fields, whole] = await source(ask);
  const automatic = whole && automaticDay(whole, fields);
  showDays(whole ?? { days: [] }, automatic); // which drops a picked day that is gone
  if (!whole) return null;
  const day = byId("day").value ? Number(byId("day").value) : automatic;
  const read = day === whole.day ? whole : await ask("grids", { ...fields, day, limit: FIRST_BOARDS });
  current = { game: fields.game, ...fields, day: read.day };
  return fields.group && intake?.day === day ? { ...read, skipped: intake.skipped, rejects: intake.rejects } : read;
}

function restart(fields) {
  [toStore, intake] = [fields, null];
  showNotes();
  changed();
}

onInput((isWhole) => {
  if (isWhole || isSample()) byId("day").value = "";
  restart(isWhole ? {} : null); // half-typed grids and names must not be stored
});
onChoice((before) => {
  byId("day").value = "";
  // What was pasted was meant for the other group, unless it came while the page was still loading.
  if (before.group !== choice().group && hasChoices) clearInput({ isUndoable: true });
  restart(hasChoices ? null : toStore);
});
addEventListener("choices", () => (hasChoices = true));
byId("day").addEventListener("change", changed);
byId("other-game").addEventListener("click", ({ target }) => choose({ game: target.value }));
onSubmit("store", () => restart(byId("store-day-label").hidden ? {} : { day: byId("store-day").value }));
