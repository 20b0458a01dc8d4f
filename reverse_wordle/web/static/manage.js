// Looking after a group: its players, its changes, its words and cards, and its backup.
import { change, say } from "./actions.js";
import { act, ask, latestOnly } from "./api.js";
import { openDialog } from "./dialog.js";
import { button, byId, counted, element, isAvatar, number, onClick, plainNames } from "./draw.js";
import { enterAnswer } from "./record.js";
import { download, hasSheet, shareFile } from "./sharing.js";
import { state, watch } from "./state.js";

const LISTED = 5; // changes, words and cards; a mistaken one is among the last
const run = latestOnly(byId("group-view"));

/** @param {string} text @param {Node[]} buttons */
const line = (text, ...buttons) => element("li", "", element("bdi", "", plainNames(text)), ...buttons);

/** @param {GroupChange} action @param {string} label @param {Parameters<typeof openDialog>[0]} content @param {Fields} fixed */
function confirm(action, label, content, fixed = {}) {
  const [isFinal, group] = [action === "forget" || action === "delete", state.group];
  openDialog({ ...content, actions: [{ label, isFinal, work: (values) => change(action, { group, ...fixed, ...values }) }] });
}

/** @param {string} player @param {Replies["group"]} group */
function playerLine(player, { players, may_be }) {
  const games = counted(players[player], "game");
  /** @type {[string, string][]} */
  const likely = may_be[player].map((other) => [plainNames(other), other]);
  const others = Object.keys(players).filter((other) => other !== player && !may_be[player].includes(other));
  const choices = [...likely, ...others.map((other) => /** @type {[string, string]} */ ([`${plainNames(other)} (seems to be somebody else)`, other]))];
  const rename = { title: `Rename ${player}`, fields: [{ name: "to_player", label: "New name", value: isAvatar(player) ? "" : player }] };
  const merge = {
    title: `${player} is the same person as…`,
    text: "On a day with a game under both names, the other name's game is kept. You can undo this.",
    fields: [{ name: "to_player", label: "Player", choices: [/** @type {[string, string]} */ (["Choose…", ""]), ...choices] }],
  };
  const forget = { title: `Forget ${player}?`, text: `This erases their ${games} for good, and leaves their new shares out. It cannot be undone.` };
  return line(
    `${player} · ${games}`,
    button("Rename", () => confirm("rename", "Rename", rename, { player })),
    ...(choices.length ? [button("Merge", () => confirm("merge", "Merge", merge, { player }))] : []),
    button("Forget", () => confirm("forget", "Forget for good", forget, { player })),
  );
}

/** @param {Fields} fields */
async function unseal(fields) {
  const opened = await ask("group/unseal", { game: state.game, ...fields });
  say(opened.map(({ day, word, key }) => `🔓 The seal of day ${number(day)} held ${word.toUpperCase()}. Its key is ${key}.`).join(" "));
}

/** @param {number} day @param {GroupInfo} group */
function cardLine(day, { name, last_day }) {
  const work = () => unseal({ group: name, day, reveal: true });
  const warning = { title: "This day is not over", text: "Opening the seal shows the word.", actions: [{ label: "Show the word", work }] };
  const isOver = day < (state.morning?.today ?? last_day ?? 0);
  return line(`Day ${number(day)}`, button("Open the seal", () => (isOver ? act(work) : openDialog(warning))));
}

/** @param {number} day */
function answerLine(day) {
  const actions = [{ label: "Remove it for all groups", work: () => enterAnswer(day, null) }];
  const content = { title: `Remove the word of day ${number(day)}?`, text: "A day's word counts for all groups of this game. You can undo this.", actions };
  return line(`Day ${number(day)}`, button("Remove the word", () => openDialog(content)));
}

/** @param {Change} entry */
function changeLine({ id, time, description }) {
  const when = new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  const undo = button("Undo", () => {
    undo.disabled = true;
    act(() => change("undo", { change: id })).then(() => (undo.disabled = false));
  });
  return element("li", "", element("span", "", element("bdi", "", plainNames(description)), element("small", "quiet", when)), undo);
}

/** The first few lines, and a button for the rest. @param {string} id @param {Node[]} lines @param {string} empty */
function fill(id, lines, empty, most = LISTED) {
  const rest = lines.length > most ? [element("li", "", button(`Show all ${number(lines.length)}`, () => fill(id, lines, empty, Infinity)))] : [];
  byId(id).replaceChildren(...(lines.length ? lines.slice(0, most) : [element("li", "quiet", empty)]), ...rest);
}

/** @param {Ask} ask */
async function load(ask) {
  const group = await ask("group", { group: state.group });
  const members = Object.keys(group.players).map((player) => playerLine(player, group));
  fill("members", members, "Nobody yet. Paste some messages, or add the chat's export.", Infinity);
  fill("changes", group.changes.map(changeLine), "There is no change to take back.");
  fill("answers", group.answers.map(answerLine), "None yet.");
  fill("cards", group.cards.map((day) => cardLine(day, group)), "None yet.");
}

async function backUp() {
  const { text } = await ask("group/export", { group: state.group });
  const file = new File([text], `${state.group}.txt`, { type: "text/plain" }); // a share sheet refuses JSON
  if (!hasSheet({ files: [file] })) return download(new File([text], `${state.group}.json`, { type: "application/json" }));
  const actions = [{ label: "Save or send it", needsTap: true, work: () => shareFile(file) }];
  openDialog({ title: "The backup is ready", text: "Keep it in your files, or send it to yourself. Import opens it.", actions });
}

watch(() => [state.group, state.view, state.version], () => {
  for (const part of document.querySelectorAll(".of-group")) part.toggleAttribute("hidden", !state.group);
  byId("no-group").hidden = Boolean(state.group);
  if (!state.version) for (const id of ["members", "changes", "answers", "cards"]) fill(id, [], "Loading…");
  run(Boolean(state.group && state.morning) && state.view === "group" && load);
});
onClick("ask-back", () =>
  confirm("remember", "Ask back", { title: "Ask a forgotten player back", fields: [{ name: "player", label: "Their name in the chat" }] }));
onClick("other-card", () =>
  openDialog({
    title: "Open somebody's card",
    fields: [{ name: "day", label: "Its day" }, { name: "seal", label: "Its seal" }, { name: "key", label: "The key, from whoever made it" }],
    actions: [{ label: "Open", work: unseal }],
  }));
onClick("back-up", () => act(backUp));
onClick("delete", () =>
  confirm("delete", "Delete for good", {
    title: `Delete ${state.group}?`,
    text: "This erases the group and all its games for good. It cannot be undone, so you may want to back it up first.",
  }));
