// What the user gave: pasted text or a file, and a day.
import { byId, counted, number } from "./draw.js";

const TYPING_PAUSE = 120; // ms
const LARGEST_FILE = 7e6; // as base64, it just fits in a request

const text = byId("text");
let file = null;
let timer;

/** The fields that every request about the input takes, or null if there is none. */
export function given() {
  const input = file ?? (text.value.trim() ? { text: text.value, name: "The pasted text" } : null);
  return input && { ...input, day: byId("day").value || null };
}

export function showDays(days, automatic) {
  const picked = byId("day").value;
  const choice = ({ day, date, shares }) =>
    new Option(`${number(day)} · ${date} · ${counted(shares, "grid")}`, day, false, picked === String(day));
  const choices = days.map(choice).reverse();
  byId("day").replaceChildren(...(days.length ? [new Option(`Automatic (${number(automatic)})`, "")] : []), ...choices);
  byId("day-picker").hidden = !days.length;
}

function useFile(chosen) {
  file = chosen;
  byId("file-name").textContent = file?.name ?? "";
  byId("file-name").hidden = !file;
}

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,").at(-1));
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

/** Call `changed` whenever the input does. `run` is for fetching the sample. */
export function watchInput(changed, run) {
  function replace(newText, newFile) {
    text.value = newText;
    useFile(newFile);
    byId("day").value = "";
    changed();
  }

  async function open(blob) {
    if (!blob) return;
    const fail = (why) => (byId("error").textContent = `${blob.name} ${why}. Use: reverse-wordle guess FILE`);
    if (blob.size > LARGEST_FILE) return fail(`is over this page's limit of ${LARGEST_FILE / 1e6} MB`);
    location.hash = "#guess";
    await base64(blob).then(
      (content) => replace("", { file: content, name: blob.name }),
      () => fail("is a folder or cannot be read"),
    );
  }

  text.addEventListener("input", () => {
    useFile(null);
    clearTimeout(timer);
    timer = setTimeout(changed, TYPING_PAUSE);
  });
  // A second paste would otherwise run on from the first one's last row.
  text.addEventListener("paste", () => {
    if (text.selectionStart === text.value.length && /[^\n]$/.test(text.value)) text.value += "\n\n";
  });
  byId("day").addEventListener("change", changed);
  byId("clear").addEventListener("click", () => replace("", null));
  byId("sample").addEventListener("click", () => run(async (ask) => replace((await ask("sample")).text, null)));
  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", ({ target }) => open(target.files[0]).then(() => (target.value = "")));
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files[0]);
    });
  }
}
