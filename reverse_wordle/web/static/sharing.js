// Getting text and files out. A browser allows it only for some seconds after a tap, so they must be ready before.
import { say } from "./actions.js";
import { openDialog } from "./dialog.js";
import { element } from "./draw.js";

/** @param {ShareData} content */
export const hasSheet = (content) => matchMedia("(pointer: coarse)").matches && Boolean(navigator.canShare?.(content));

/** Whether the share sheet opened. Closing it is no failure. @param {ShareData} content */
const shared = async (content) => hasSheet(content) && navigator.share(content).then(() => true, ({ name }) => name === "AbortError");

/** If the browser refuses, the text is shown for copying by hand. Returns whether it was copied. @param {string} text */
export async function copy(text) {
  const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  if (!isCopied) openDialog({ title: "Copy it from here", fields: [{ name: "text", label: "The browser did not let us copy it.", value: text, lines: 8 }] });
  return Boolean(isCopied);
}

/** @param {string} text @param {string} more What else the user must know. */
export async function shareText(text, more = "") {
  const isCopied = !(await shared({ text })) && (await copy(text));
  if (isCopied || more) say(isCopied ? `Copied. Paste it into your chat. ${more}` : more);
}

/** @param {File} file */
export function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(element("a", ""), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** On an iPhone's Home Screen a download often saves nothing, so a phone gets the sheet, or else a copy. @param {File} file */
export async function shareFile(file) {
  if (!hasSheet({ files: [file] })) return download(file);
  if (await shared({ files: [file] })) return;
  if (file.type === "text/plain") return (await copy(await file.text())) && say("Copied, as it could not be shared. Keep it in a note. Paste brings it back.");
  const copied = navigator.clipboard.write([new ClipboardItem({ [file.type]: file })]);
  say(await copied.then(() => "Copied. Paste it into your chat.", () => "It could not be shared. Press and hold the picture to save it."));
}
