// What the user gave: pasted text and files. The sample stands in for them, and leaves them as they are.
import { latestOnly } from "./api.js";
import { byId, element } from "./draw.js";
import { clearError, showError } from "./errors.js";

const LARGEST = 7e6; // bytes of all files; as base64, they just fit in a request
const PASTED = 10; // characters that arrive at once; phones' keyboards paste without a paste event
const BREAK = "———"; // a line between two messages, so that neither runs into the other

const run = latestOnly();
const text = byId("text");
const listeners = [];
let files = [];
let sample = null;
let cleared = null;
let textBefore = "";
let isLastWhole = true;

/** The listener is told whether something whole came, such as a paste or a file, and not a keystroke. */
export const onInput = (listener) => listeners.push(listener);
export const isTyping = () => !isLastWhole && document.activeElement === text;
export const isSample = () => sample !== null;

/** The fields for a request, or null if there is no input. */
export function given() {
  if (isSample()) return { text: sample, name: "The sample", game: "en" };
  const messages = text.value.split(BREAK).filter((message) => message.trim());
  const typed = messages.length ? { messages } : null;
  if (files.length) return { ...typed, files: files.map(({ name, file }) => ({ name, file })) };
  return typed && { ...typed, name: "The pasted text" };
}

function chip(name, remove) {
  const button = Object.assign(element("button", "", "×"), { ariaLabel: `Remove ${name}` });
  button.addEventListener("click", remove);
  return element("li", "chip", element("bdi", "", name), button);
}

function changed({ isWhole = false, newSample = null, undoable = null, isQuiet = false } = {}) {
  [sample, cleared, textBefore] = [newSample, undoable, text.value];
  isLastWhole = isWhole || isQuiet;
  run();
  clearError(open);
  const without = (gone) => () => {
    files = files.filter((file) => file !== gone);
    changed();
  };
  const sampleChip = chip("Showing a simulated sample. Your own input is kept.", () => changed());
  byId("files").replaceChildren(...(isSample() ? [sampleChip] : files.map((file) => chip(file.name, without(file)))));
  text.classList.toggle("set-aside", isSample());
  byId("undo-clear").hidden = !cleared;
  if (!isQuiet) listeners.forEach((listener) => listener(isWhole));
}

/** Empty it without telling the listeners, for whoever knows what comes next. */
export function clearInput({ isUndoable = false } = {}) {
  const undoable = isUndoable && (text.value || files.length) ? [text.value, files] : null;
  [text.value, files] = ["", []];
  changed({ undoable, isQuiet: true });
}

/** A paste is a new message at the end, wherever the caret is, unless it replaces all. */
function addMessage(event, pasted) {
  if (!/[\n⬛⬜]|\p{Emoji_Presentation}|[gybx]{5} [gybx]{5}/u.test(pasted)) return; // a name, say, goes at the caret
  event.preventDefault();
  append(pasted, event.target === text && text.selectionEnd - text.selectionStart === text.value.length);
}

function append(pasted, replacesAll = false) {
  text.value = replacesAll || !text.value.trim() ? pasted : `${text.value.trimEnd()}\n${BREAK}\n${pasted}`;
  text.scrollTop = text.scrollHeight;
  location.hash &&= "#guess";
  changed({ isWhole: true });
}

export function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

async function open(blobs) {
  const [before, refused] = [files, []];
  for (const blob of blobs) {
    if (files.reduce((sum, { size }) => sum + size, blob.size) > LARGEST) {
      refused.push(`${blob.name} would pass this page's limit of ${LARGEST / 1e6} MB.`);
      continue;
    }
    await base64(blob).then(
      (file) => (files = [...files.filter((each) => each.file !== file), { name: blob.name, size: blob.size, file }]),
      () => refused.push(`${blob.name} is a folder or cannot be read.`),
    );
  }
  location.hash &&= "#guess";
  if (files !== before) changed({ isWhole: true });
  if (refused.length) showError(open, `${refused.join(" ")} Export the chat without media.`);
}

/** Text and files from another app. */
export async function take(pasted, blobs) {
  if (pasted?.trim()) append(pasted);
  if (blobs.length) await open(blobs);
}

async function pasteFromClipboard() {
  const items = await navigator.clipboard.read().catch(() => []);
  const ofType = (type) => Promise.all(items.filter(({ types }) => types.includes(type)).map((item) => item.getType(type)));
  const [[plain], pictures] = [await ofType("text/plain"), await ofType("image/png")];
  if (!plain && !pictures.length) return showError(open, "There was nothing to paste. Copy the messages first, and allow pasting if asked.");
  take(await plain?.text(), pictures.map((picture) => new File([picture], "The pasted picture.png")));
}

byId("paste").hidden = !navigator.clipboard?.read;
byId("paste").addEventListener("click", pasteFromClipboard);
// Where a keyboard's paste cannot be intercepted, it still counts as whole if it filled an empty box.
text.addEventListener("input", () => changed({ isWhole: !textBefore.trim() && text.value.length >= PASTED }));
text.addEventListener("beforeinput", (event) => event.cancelable && event.data?.length >= PASTED && addMessage(event, event.data));
addEventListener("paste", (event) => {
  if (event.clipboardData.files.length) open([...event.clipboardData.files]);
  else if (!event.target.closest?.("input, dialog")) addMessage(event, event.clipboardData.getData("text"));
});
byId("clear").addEventListener("click", () => {
  if (isSample()) return changed();
  const undoable = text.value || files.length ? [text.value, files] : cleared;
  [text.value, files] = ["", []];
  changed({ undoable });
});
byId("undo-clear").addEventListener("click", () => {
  [text.value, files] = cleared;
  changed();
  text.focus();
});
byId("sample").addEventListener("click", () =>
  run(async (ask) => changed({ newSample: (await ask("sample")).text, undoable: cleared })),
);
byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => open([...target.files]).then(() => (target.value = "")));
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") open([...event.dataTransfer.files]);
  });
}
