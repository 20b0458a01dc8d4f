// What makes the page an app: working offline, taking shares, and keeping its groups safe.
import "./page.js";
import { say, textOf } from "./actions.js";
import { act, ask } from "./api.js";
import { openDialog } from "./dialog.js";
import { button, byId, element, write } from "./draw.js";
import { takeGiven } from "./input.js";
import { linked } from "./link.js";
import { copy } from "./sharing.js";
import { state, update, watch } from "./state.js";
import { forGood, forThisTab } from "./storage.js";
import { ready } from "./transport.js";

const INBOX = `inbox ${new URL(".", location.href).href}`; // as in service-worker.js
const STEPS = "Tap Safari's Share button, and then Add to Home Screen. Open the app from there";
/** Only iOS has it: true on the Home Screen, and false in the browser. */
const { standalone } = /** @type {{standalone?: boolean}} */ (navigator);

async function takeShares() {
  const inbox = await caches.open(INBOX);
  for (const request of await inbox.keys()) {
    const form = await (await inbox.match(request))?.formData();
    if (!form) continue; // another tab took it
    const [text, files] = [String(form.get("text") ?? ""), /** @type {File[]} */ (form.getAll("files")).filter(({ size }) => size)];
    await inbox.delete(request);
    if (text.trim() || files.length) await takeGiven(text, files);
    else say("That share arrived empty, as some do on Android. Copy it and tap Paste, or save it and tap Files.");
  }
}

/** The app on an iPhone's Home Screen has a storage of its own, so what we hold goes across by the clipboard. */
async function offerMove() {
  const held = state.group ? (await ask("group/export", { group: state.group })).text : state.input?.messages.map(textOf).join("\n\n");
  if (!held) return openDialog({ title: "Add us to the Home Screen", text: `${STEPS}, and start your group in it.` });
  const what = state.group ?? "your grids";
  const work = async () => (await copy(held)) && openDialog({ title: `Copied ${what}`, text: `${STEPS}, and tap Paste.` });
  const text = `The app starts empty. So copy ${what} now, add the app, and paste there. Nothing is removed here.`;
  openDialog({ title: "Move to the Home Screen", text, actions: [{ label: `Copy ${what}`, needsTap: true, work }] });
}

/** @param {string} text @param {string} label @param {() => unknown} work */
const advice = (text, label, work) => [element("p", "", text), button(label, work, "primary")];

async function mindStorage() {
  const where = element("p", "quiet", "The group is only on this device, and a private tab keeps nothing.");
  const risk = "Safari erases a group after seven days without a visit. On the Home Screen it is safe.";
  if (standalone === false) {
    const label = state.group ? `Move ${state.group} to the Home Screen` : "First add us to the Home Screen";
    byId("installing").replaceChildren(...advice(risk, label, () => act(offerMove)));
    return byId("keeping").replaceChildren(where, ...advice(risk, label, () => act(offerMove)));
  }
  byId("keeping").replaceChildren(where);
  if (state.group && !(await navigator.storage?.persist?.())) where.append(" The browser may erase it, so back it up now and then.");
}

/** The engine takes seconds to start, and until then the last morning stands in. What may name a word or be acted on is left out. */
function rememberScreen() {
  const { morning, group, example, day, disclosure, version } = state;
  if (!version || example || Object.keys(disclosure).length) return;
  const screen = morning && day === null ? { ...morning, card: null, yesterday: null, questions: [], notes: [], offers: [] } : null;
  forGood.set("screen", group ? screen : null);
  forThisTab.set("screen", group ? null : screen);
}

function showLastScreen() {
  /** @type {Morning | null} */
  const morning = state.group ? forGood.get("screen") : state.input && forThisTab.get("screen");
  const isWanted = (morning?.group ?? null) === state.group && state.day === null && !state.example && !linked();
  if (morning && isWanted) update({ morning });
}

showLastScreen();
watch(() => [state.morning], rememberScreen);
watch(() => [state.group], mindStorage);
// Elsewhere the installed app shares the browser's storage.
addEventListener("beforeinstallprompt", (event) => {
  const install = () => /** @type {Event & {prompt(): Promise<void>}} */ (event).prompt().finally(() => byId("installing").replaceChildren());
  byId("installing").replaceChildren(...advice("Once we are installed, your chat can share straight to us.", "Install", install));
});
if (standalone) write("arrival", "Had a group in Safari? Open it there, tap Move to the Home Screen under Group, and then Paste here.");
act(() => ask("games")); // the engine loads while the user reads
ready.then(() => {
  navigator.serviceWorker?.register("service-worker.js");
  if (self.caches) act(takeShares);
});
