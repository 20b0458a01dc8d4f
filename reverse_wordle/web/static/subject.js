// What the page is about: a day of the input, or of the group once the input is in it.
import { choice, choose, gameNamed, onChoice, refreshGroups, storedGroup } from "./choice.js";
import { byId, counted, dayLabel, element, number, onSubmit } from "./draw.js";
import { given, isSample, onInput } from "./input.js";

export const FIRST_BOARDS = 12;

const listeners = [];
let current = null;
let toStore = null; // the fields with which the input is to go into the group
let stored = null; // and the reply, once it has

/** The fields that name it in a request; null until `settle` has found it. */
export const subject = () => current;
/** The listener is called at once on any change of input, group, game or day. */
export const onChange = (listener) => listeners.push(listener);

export function changed() {
  current = null;
  byId("store").hidden = byId("other-game").hidden = true;
  listeners.forEach((listener) => listener());
}

function restart(fields) {
  [toStore, stored] = [fields, null];
  byId("notes").replaceChildren();
  changed();
}

function showDays({ days, day: automatic }) {
  const picked = byId("day").value;
  const option = (each) =>
    new Option(`${dayLabel(each)} · ${counted(each.shares, "grid")}`, each.day, false, picked === String(each.day));
  const first = days.length ? [new Option(`Automatic (${number(automatic)})`, "")] : [];
  byId("day").replaceChildren(...first, ...days.map(option).reverse());
  byId("day-picker").hidden = !days.length;
}

function offerToStore({ days, grids }) {
  byId("store").hidden = !grids;
  byId("store-note").textContent = days.length ? "Add these grids to the group?" : "These grids name no day.";
  byId("store-day-label").hidden = days.length > 0;
}

function offerOtherGame({ grids, rejects }) {
  const other = gameNamed(rejects.find(({ game }) => game)?.game);
  byId("other-game").hidden = Boolean(grids || !other || storedGroup());
  if (other) Object.assign(byId("other-game"), { value: other.game, textContent: `Read as ${other.title}` });
}

/** The fields without the day, and what they hold. */
async function source(ask) {
  const { game, group } = choice();
  const [input, inGroup] = [given() && { game, ...given() }, { game, group }];
  const listed = async (fields) => [fields, await ask("grids", { ...fields, limit: FIRST_BOARDS })];
  if (!input) return storedGroup() ? listed(inGroup) : [];
  if (!stored) {
    const [, read] = await listed(input);
    offerOtherGame(read);
    if (!group || isSample()) return [input, read];
    if (!toStore || !read.grids || !(read.days.length || toStore.day)) {
      offerToStore(read);
      return [input, read];
    }
    const [, reply] = await listed({ ...input, group, ...toStore });
    await refreshGroups(ask);
    stored = { ...reply, rejects: read.rejects };
    byId("day").value = "";
  }
  return [inGroup, stored];
}

/** Find the subject, and return its grids; null if there is none. */
export async function settle(ask) {
  const [fields, whole] = await source(ask);
  showDays(whole ?? { days: [] }); // which drops a picked day that is gone
  if (!whole) return null;
  const isBehind = !given() && whole.day < gameNamed(fields.game).today;
  const notes = isBehind ? ["The group has no grids of today yet."] : (whole.notes ?? []);
  byId("notes").replaceChildren(...notes.map((note) => element("li", "", note)));
  const picked = byId("day").value;
  const read = picked ? await ask("grids", { ...fields, day: picked, limit: FIRST_BOARDS }) : whole;
  current = { ...fields, day: read.day };
  return read;
}

onInput((isWhole) => {
  if (isWhole || isSample()) byId("day").value = "";
  restart(isWhole ? {} : null); // half-typed grids and names must not be stored
});
onChoice(() => {
  byId("day").value = "";
  restart(null); // what was pasted for one group must not slip into another
});
byId("day").addEventListener("change", changed);
byId("other-game").addEventListener("click", ({ target }) => choose({ game: target.value }));
onSubmit("store", () => restart(byId("store-day-label").hidden ? {} : { day: byId("store-day").value }));
