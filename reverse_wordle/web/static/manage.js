// Looking after a group: its players, its changes, its words and cards, and its file.
import { latestOnly } from "./api.js";
import { choice, choose, gameNamed, refreshGroups, storedGroup } from "./choice.js";
import { openDialog } from "./dialog.js";
import { button, byId, counted, element, isAvatar, number, plainNames } from "./draw.js";
import { base64 } from "./input.js";
import { showNotes } from "./notes.js";
import { changed, changeGroup, onChange, showOffers } from "./subject.js";

const LISTED = 5; // words and cards; a mistaken one is among the last
const [load, run] = [latestOnly(byId("manage-view")), latestOnly()];

const line = (text, ...buttons) => element("li", "", element("bdi", "", plainNames(text)), ...buttons);
const players = () => Object.keys(storedGroup()?.players ?? {});

function askFor({ title, text, fields, label, action, fixed, isFinal }) {
  const work = (values, ask) => changeGroup(ask, action, { ...fixed, ...values });
  openDialog({ title, text, fields, actions: [{ label, work, isFinal }] });
}

function playerLine([player, games]) {
  const fixed = { player };
  const choices = players().filter((other) => other !== player).map((other) => [plainNames(other), other]);
  const name = { name: "to_player", label: "New name", value: isAvatar(player) ? "" : player };
  const rename = { title: `Rename ${player}`, fields: [name], label: "Rename", action: "rename", fixed };
  const merge = {
    title: `${player} is the same person as…`,
    text: "On a day with a game under both names, the other name's game is kept. You can undo this.",
    fields: [{ name: "to_player", label: "Player", choices }], label: "Merge", action: "merge", fixed,
  };
  const forget = {
    title: `Forget ${player}?`,
    text: `This erases their ${counted(games, "game")} for good, and leaves their new shares out. It cannot be undone.`,
    label: "Forget for good", action: "forget", fixed, isFinal: true,
  };
  const buttons = [["Rename", rename], ...(choices.length ? [["Merge", merge]] : []), ["Forget", forget]];
  return line(`${player} · ${counted(games, "game")}`, ...buttons.map(([label, dialog]) => button(label, () => askFor(dialog))));
}

/** Give a share of the shown day to a player or to another day, or remove it. */
export function editShare({ day, id, player }) {
  const share = { day, id };
  const save = ({ to_player: name, to_day }, ask) => changeGroup(ask, "correct", { ...share, to_player: name.trim() || null, to_day });
  openDialog({
    title: "Whose grid is this?",
    fields: [
      { name: "to_player", label: "Player", value: isAvatar(player) ? "" : (player ?? ""), suggestions: players().filter((each) => !isAvatar(each)) },
      { name: "to_day", label: "Day: a number, a date, today or yesterday", value: String(day) },
    ],
    actions: [{ label: "Save", work: save }, { label: "Remove the grid", work: (_, ask) => changeGroup(ask, "remove", share) }],
  });
}

export async function removeAnswer(ask, day) {
  await ask("answer", { game: choice().game, day, word: null });
  changed();
  showNotes([`Removed the word of day ${number(day)}.`]);
}

async function unseal(ask, fields) {
  const opened = await ask("group/unseal", { game: choice().game, ...fields });
  showNotes(opened.map(({ day, word, key }) => `🔓 The seal of day ${number(day)} held ${word.toUpperCase()}. Its key is ${key}.`));
}

function cardLine(day) {
  const open = (ask) => unseal(ask, { group: choice().group, day, reveal: true });
  const warning = { title: "This day is not over", text: "Opening the seal shows the word.", actions: [{ label: "Show the word", work: (_, ask) => open(ask) }] };
  const isOver = day < (gameNamed(choice().game).today ?? storedGroup().last_day);
  return line(`Day ${number(day)}`, button("Open the seal", () => (isOver ? run(open) : openDialog(warning))));
}

function changeLine({ id, time, description }) {
  const when = new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  const undo = button("Undo", () => run((ask) => changeGroup(ask, "undo", { change: id })));
  return element("li", "", element("span", "", element("bdi", "", plainNames(description)), element("small", "quiet", when)), undo);
}

/** The first few lines, and a button for the rest. */
function fill(id, items, toLine, empty, most = LISTED) {
  const rest = items.length > most ? [element("li", "", button(`Show all ${number(items.length)}`, () => fill(id, items, toLine, empty, Infinity)))] : [];
  byId(id).replaceChildren(...(items.length ? items.slice(0, most).map(toLine) : [element("li", "quiet", empty)]), ...rest);
}

export function refreshManaged() {
  for (const part of document.querySelectorAll(".of-group")) part.hidden = !storedGroup();
  byId("no-group").hidden = Boolean(storedGroup());
  load(storedGroup() && !byId("manage-view").hidden && (async (ask) => {
    const group = await ask("group", { group: choice().group });
    const answerLine = (day) => line(`Day ${number(day)}`, button("Remove the word", () => run((ask) => removeAnswer(ask, day))));
    fill("members", Object.entries(group.players), playerLine, "Nobody yet. Paste some messages, or drop the chat's export.", Infinity);
    fill("changes", group.changes, changeLine, "There is no change to take back.");
    fill("answers", group.answers, answerLine, "None yet.");
    fill("cards", group.cards, cardLine, "None yet.");
  }));
}

async function exportGroup(ask) {
  const { text } = await ask("group/export", { group: choice().group });
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(element("a", ""), { href, download: `${choice().group}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function importGroup(ask, blob) {
  const reply = await ask("group/import", { name: blob.name, file: await base64(blob) });
  await refreshGroups(ask);
  choose({ group: reply.name });
  changed();
  showOffers(reply, { group: reply.name });
}

onChange(refreshManaged);
byId("ask-back").addEventListener("click", () =>
  askFor({ title: "Ask a forgotten player back", fields: [{ name: "player", label: "Their name in the chat" }], label: "Ask back", action: "remember" }));
byId("other-card").addEventListener("click", () =>
  openDialog({
    title: "Open somebody's card",
    fields: [{ name: "day", label: "Its day" }, { name: "seal", label: "Its seal" }, { name: "key", label: "The key, from whoever made it" }],
    actions: [{ label: "Open", work: (values, ask) => unseal(ask, values) }],
  }));
byId("export").addEventListener("click", () => run(exportGroup));
byId("import").addEventListener("click", () => byId("import-file").click());
byId("import-file").addEventListener("change", ({ target }) => {
  const [blob] = target.files;
  if (blob) run((ask) => importGroup(ask, blob)).then(() => (target.value = ""));
});
byId("delete").addEventListener("click", () =>
  askFor({
    title: `Delete ${choice().group}?`,
    text: `This erases the group and its ${counted(storedGroup().shares, "share")} for good. It cannot be undone, so you may want to export it first.`,
    label: "Delete for good", action: "delete", isFinal: true,
  }));
