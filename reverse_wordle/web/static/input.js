// What the user gave: pasted text and files. The sample stands in for them, and leaves them as they are.
import { latestOnly } from "./api.js";
import { byId, element } from "./draw.js";
import { clearError, showError } from "./errors.js";

const LARGEST = 7e6; // bytes of all files; as base64, they just fit in a request
const PASTED = 10; // characters that arrive at once; phones' keyboards paste without a paste event

const run = latestOnly();
const text = byId("text");
const listeners = [];
let files = [];
let sample = null;
let cleared = null;
let textBefore = "";

/** The listener is told whether something whole came, such as a paste or a file, and not a keystroke. */
export const onInput = (listener) => listeners.push(listener);
export const isSample = () => sample !== null;

/** The fields for a request, or null if there is no input. */
export function given() {
  if (isSample()) return { text: sample, name: "The sample", game: "en" };
  const typed = text.value.trim() ? { text: text.value } : null;
  if (files.length) return { ...typed, files: files.map(({ name, file }) => ({ name, file })) };
  return typed && { ...typed, name: "The pasted text" };
}

function chip(name, remove) {
  const button = Object.assign(element("button", "", "×"), { ariaLabel: `Remove ${name}` });
  button.addEventListener("click", remove);
  return element("li", "chip", element("bdi", "", name), button);
}

function changed({ isWhole = false, newSample = null, undoable = null } = {}) {
  [sample, cleared, textBefore] = [newSample, undoable, text.value];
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
  listeners.forEach((listener) => listener(isWhole));
}

function base64(blob) {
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

text.addEventListener("input", ({ inputType, data }) => {
  const added = data?.length ?? text.value.length - textBefore.length;
  changed({ isWhole: inputType === "insertFromPaste" || added >= PASTED });
});
// A second paste would otherwise run on from the first one's last row.
text.addEventListener("paste", () => {
  if (text.selectionStart === text.value.length && /[^\n]$/.test(text.value)) text.value += "\n\n";
});
addEventListener("paste", ({ clipboardData }) => clipboardData.files.length && open([...clipboardData.files]));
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
