// The group and the game.
import { latestOnly } from "./api.js";
import { byId, onSubmit } from "./draw.js";
import { forGood } from "./storage.js";

const run = latestOnly();
const listeners = [];
let games = [{ game: "en", title: "Wordle", today: null }];
let groups = []; // null while they are closed to us
let closedBecause = "";
let chosen = { game: "en", group: null };
let awaited = forGood.get("choice")?.group; // the last visit's group, which is shown while the engine loads

export const choice = () => chosen;
export const onChoice = (listener) => listeners.push(listener);
export const gameNamed = (code) => games.find(({ game }) => game === code);
const groupNamed = (wanted) => groups?.find(({ name }) => name.toLowerCase() === wanted?.toLowerCase());
export const storedGroup = () => groupNamed(chosen.group);

function note() {
  if (!groups) return `Nothing is stored. ${closedBecause}`;
  if (!chosen.group && !awaited) return "Nothing is stored unless you choose a group.";
  return "What you paste is stored in this group.";
}

function draw() {
  const names = awaited ? [awaited] : (groups ?? []).map(({ name }) => name);
  byId("group").replaceChildren(new Option("None", ""), ...names.map((name) => new Option(name, name)));
  byId("group").value = awaited ?? chosen.group ?? "";
  byId("group").disabled = byId("start").disabled = !groups;
  byId("game").replaceChildren(...games.map(({ game, title }) => new Option(`${title} (${game})`, game)));
  byId("game").value = chosen.game;
  byId("game").disabled = Boolean(storedGroup()); // a group plays one game
  byId("storage").textContent = note();
}

export function choose(changes) {
  const [before, wanted] = [chosen, { ...chosen, ...changes }];
  const stored = groupNamed(wanted.group);
  chosen = stored ? { game: stored.game, group: stored.name } : wanted;
  forGood.set("choice", chosen);
  awaited = null;
  draw();
  if (chosen.game !== before.game || chosen.group !== before.group) listeners.forEach((listener) => listener(before));
}

export async function refreshGroups(ask) {
  const all = await ask("groups").catch((error) => (error.status === 403 ? ((closedBecause = error.message), null) : Promise.reject(error)));
  groups = all && all.filter(({ game }) => gameNamed(game));
  draw();
}

export function loadChoices() {
  run(async (ask) => {
    games = await ask("games");
    await refreshGroups(ask);
    const last = forGood.get("choice");
    choose({ game: gameNamed(last?.game)?.game ?? "en", group: groupNamed(last?.group)?.name ?? null });
    dispatchEvent(new Event("choices"));
  });
}

byId("group").addEventListener("change", ({ target }) => choose({ group: target.value || null }));
byId("game").addEventListener("change", ({ target }) => choose({ game: target.value }));
byId("start").addEventListener("click", () => {
  byId("new-group").hidden = !byId("new-group").hidden;
  byId("group-name").focus();
});
onSubmit("new-group", () =>
  run(async (ask) => {
    const group = byId("group-name").value;
    const { name } = groupNamed(group.trim()) ?? (await ask("group/start", { group, game: chosen.game }));
    await refreshGroups(ask);
    choose({ group: name });
    byId("new-group").reset();
    byId("new-group").hidden = true;
    byId("text").focus();
  }),
);
draw();
