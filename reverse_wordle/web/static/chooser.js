// Choosing the group and the game.
import { choose, importGroups, startGroup } from "./actions.js";
import { act, inTurn, latestOnly, messageOf } from "./api.js";
import { button, byId, control, onClick, onSubmit, write } from "./draw.js";
import { encoded, onFiles } from "./input.js";
import { state, update, watch } from "./state.js";

const chooser = /** @type {HTMLDialogElement} */ (byId("chooser"));
const run = latestOnly(chooser);
/** @type {string[]} */
let names = [];

/** @param {string | null} group */
function chooseGroup(group) {
  chooser.close();
  if (group !== state.group) update({ player: null });
  act(() => choose({ group }));
}

/** @param {Ask} ask */
async function load(ask) {
  const games = await ask("games");
  byId("game").replaceChildren(...games.map(({ game, title }) => new Option(`${title} (${game})`, game, false, game === state.game)));
  names = (await ask("groups")).filter((group) => games.some(({ game }) => game === group.game)).map(({ name }) => name);
  const buttons = (names.length ? [...names, null] : []).map((name) =>
    Object.assign(button(name ?? "No group", () => chooseGroup(name)), { ariaPressed: String(name === state.group) }));
  byId("groups").replaceChildren(...buttons);
}

function openChooser() {
  write("chooser-error", "");
  if (state.group && !state.version) write("groups", "Loading your groups…");
  control("starting").disabled = false;
  chooser.showModal();
  run(load, ({ message }) => {
    write("chooser-error", `Nothing is stored. ${message}`);
    control("starting").disabled = true;
  });
}

async function start() {
  const [typed, game] = [control("group-name").value.trim(), control("game").value || state.game];
  const known = names.find((name) => name.toLowerCase() === typed.toLowerCase());
  if (known) return chooseGroup(known);
  control("starting").disabled = true;
  try {
    await inTurn(() => startGroup(typed, game));
    control("group-name").value = "";
    chooser.close();
  } catch (error) {
    write("chooser-error", messageOf(error));
  }
  control("starting").disabled = false;
}

watch(() => [state.group], () => write("group", state.group ?? "Groups"));
for (const id of ["choose", "keep", "choose-group"]) onClick(id, openChooser);
onClick("close-chooser", () => chooser.close());
onSubmit("new-group", () => start());
control("game").addEventListener("change", () => {
  const game = control("game").value;
  if (!state.group) act(() => choose({ game })); // a group keeps its game, so then this is for the next one
});
onClick("import", () => byId("import-file").click());
onFiles("import-file", (blobs) => {
  chooser.close();
  return act(async () => importGroups(await Promise.all(blobs.map(encoded))));
});
