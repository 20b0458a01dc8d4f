// The ways in: the Paste button, Ctrl+V, files, and typing.
import { say, take } from "./actions.js";
import { act, Refusal } from "./api.js";
import { openDialog } from "./dialog.js";
import { byId, control, onClick } from "./draw.js";
import { linked } from "./link.js";
import { state } from "./state.js";
import { forGood } from "./storage.js";

export const LARGEST = 7e6; // bytes of all files; as base64, they just fit in a request
const DOUBLE_TAP_MS = 500;
let pastedAt = -Infinity;

/** @param {File} blob @returns {Promise<import("./state.js").GivenFile>} */
export function encoded(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: blob.name, file: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Refusal(400, { error: `${blob.name} is a folder or cannot be read.` }));
    reader.readAsDataURL(blob);
  });
}

/** What a screen does with pictures, if they are not to go to the day's grids. @type {Record<string, (blobs: File[]) => unknown>} */
export const fileTakers = {};

/** It must run in its turn. @param {string} text @param {File[]} blobs */
export async function takeGiven(text, blobs = []) {
  const kept = state.group ? [] : (state.input?.files ?? []).map(({ file }) => 0.75 * file.length);
  if ([...kept, ...blobs.map(({ size }) => size)].reduce((sum, size) => sum + size, 0) > LARGEST) {
    throw new Refusal(413, { error: `That would pass this page's limit of ${LARGEST / 1e6} MB. Export the chat without media.` });
  }
  if (!text.trim() && !blobs.length) throw new Refusal(400, { error: "There was nothing to paste. Copy a message with a grid first." });
  await take({ messages: text.trim() ? [text] : [], files: await Promise.all(blobs.map(encoded)) });
}

/** @typedef {{group: string, text: string}} Waiting A paste for a group, made before the engine had started. */

/** @returns {Waiting[]} */
const waiting = () => forGood.get("waiting") ?? [];

/** It stays in the browser's storage until it has had its turn, so that closing the page loses nothing. @param {Waiting} paste @param {File[]} blobs */
async function takeWaiting({ group, text }, blobs = []) {
  const done = () => forGood.set("waiting", waiting().filter((each) => each.group !== group || each.text !== text));
  await takeGiven(text, blobs).then(done, (error) => (error instanceof Refusal && done(), Promise.reject(error)));
  if (state.group === null) say(`The group ${group} is gone, so this was not stored.`);
}

/** Take in what an earlier visit left waiting for this group. */
export function takeLeftovers() {
  for (const paste of waiting()) if (paste.group === state.group) act(() => takeWaiting(paste));
}

/** It is called at once, and runs in its turn. @param {string} text @param {File[]} blobs */
function takeInTurn(text, blobs) {
  const { group, version, example } = state;
  if (version || !group || example || linked()) return act(() => takeGiven(text, blobs));
  const isKept = !blobs.length && forGood.set("waiting", [...waiting(), { group, text }]);
  say(`Got it. It goes into ${group} in a moment${isKept ? "" : ", so keep this page open"}.`);
  return act(() => takeWaiting({ group, text }, blobs));
}

/** @param {string} text @param {File[]} [blobs] */
async function give(text, blobs = []) {
  const taker = blobs.some(({ type, name }) => type.startsWith("image/") || /\.(png|jpe?g|webp|bmp)$/i.test(name)) && fileTakers[state.view];
  await (taker ? taker(blobs) : takeInTurn(text, blobs));
}

function offerBox(text = "") {
  const fields = [{ name: "text", label: "Messages, or rows such as bybbg ggggg", lines: 7 }];
  openDialog({ title: "Paste or type here", text, fields, actions: [{ label: "Add", work: ({ text }) => takeGiven(text) }] });
}

/** @param {MouseEvent} event */
async function pasteFromClipboard({ timeStamp }) {
  if (timeStamp - pastedAt < DOUBLE_TAP_MS) return;
  pastedAt = timeStamp;
  const items = await navigator.clipboard?.read?.().catch(() => null);
  if (!items) return offerBox("The browser did not let us read the clipboard.");
  /** @param {string} type */
  const ofType = (type) => Promise.all(items.filter(({ types }) => types.includes(type)).map((item) => item.getType(type)));
  const [[plain], pictures] = await Promise.all([ofType("text/plain"), ofType("image/png")]);
  give((await plain?.text()) ?? "", pictures.map((picture) => new File([picture], "The pasted picture.png")));
}

/** @param {string} id Of a file input. @param {(blobs: File[]) => Promise<unknown>} use */
export function onFiles(id, use) {
  control(id).addEventListener("change", () => use([...(control(id).files ?? [])]).then(() => (control(id).value = "")));
}

byId("paste").addEventListener("click", pasteFromClipboard);
onClick("type", offerBox);
onClick("open", () => byId("file").click());
onFiles("file", async (blobs) => blobs.length && give("", blobs));
addEventListener("paste", ({ clipboardData, target }) => {
  const isTaken = clipboardData?.files.length && state.view in fileTakers;
  if (!clipboardData || (target instanceof Element && target.closest(isTaken ? "dialog" : "input, dialog"))) return;
  give(clipboardData.files.length ? "" : clipboardData.getData("text"), [...clipboardData.files]);
});
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") give("", [...event.dataTransfer.files]);
  });
}
