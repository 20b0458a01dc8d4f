// A recap as it will be posted, with its buttons. Only what is on show can be shared.
import { act, latestOnly } from "./api.js";
import { button, element, plainNames } from "./draw.js";
import { askAnswer, enterAnswer } from "./record.js";
import { shareFile, shareText } from "./sharing.js";
import { shownGroup, state, watch } from "./state.js";

/** @param {string} picture In base64. @param {string} name @param {string} alt */
function pictureToShare(picture, name, alt) {
  const file = new File([Uint8Array.from(atob(picture), (byte) => byte.charCodeAt(0))], name, { type: "image/png" });
  const image = Object.assign(element("img", ""), { src: `data:image/png;base64,${picture}`, alt });
  return element("figure", "picture", image, button("Share or save the picture", () => shareFile(file), "primary"));
}

/** A year's review names a few words. Those that we only guessed can be put right before it is posted. @param {GuessedWord[]} guessed */
function wordsToConfirm(guessed) {
  const lines = guessed.map(({ day, date, word }) => {
    const question = element("p", "", `Was the word of ${date} ${word.toUpperCase()}?`);
    const answers = [button("Yes", () => state.isBusy || act(() => enterAnswer(day, word))), button("No", () => askAnswer(day, date))];
    return element("div", "controls heading", question, ...answers);
  });
  return lines.length && shownGroup() ? [element("p", "quiet", "Before you post: these words are only our guesses."), ...lines] : [];
}

/** Fill a card, and return a function that shows the recap for some fields, or with null none. @param {HTMLElement} card */
export function recapIn(card) {
  const [run, runPicture] = [latestOnly(card), latestOnly(card)];
  const [preview, pictures] = [element("p", "preview"), element("div", "")];
  /** @type {Fields} */
  let asked = {};
  let shown = ""; // what the pictures were made of; they stay for as long as that holds

  function clearPictures() {
    pictures.replaceChildren();
    runPicture();
  }

  /** @param {Ask} ask */
  async function draw(ask) {
    const { picture = "", more_pictures = [], text } = await ask("recap", { ...asked, picture: true, high_contrast: state.isContrast });
    const figures = [picture, ...more_pictures].map((each, at) => pictureToShare(each, `recap-${at + 1}.png`, at ? `Picture ${at + 1} of the recap` : text));
    pictures.replaceChildren(...figures);
  }

  const copying = button("Copy for the chat", () => shareText(String(preview.textContent)), "primary");
  const buttons = element("fieldset", "pair", copying, button("Make a picture", () => runPicture(draw)));
  const guesses = element("fieldset", "slot");
  watch(() => [state.isBusy], () => (guesses.disabled = state.isBusy || buttons.disabled));
  card.append(guesses, preview, buttons, pictures);

  return (/** @type {Fields | null} */ fields) => {
    const isAnother = JSON.stringify(asked) !== JSON.stringify((asked = { ...fields }));
    buttons.disabled = guesses.disabled = true;
    if (isAnother) preview.textContent = "Writing the recap…";
    if (isAnother) clearPictures();
    if (isAnother) guesses.replaceChildren();
    /** @param {Ask} ask */
    const load = async (ask) => {
      const reply = await ask("recap", asked);
      const { text, year } = reply;
      const content = JSON.stringify([reply, state.isContrast]);
      if (content !== shown) clearPictures();
      shown = content;
      preview.textContent = plainNames(text);
      guesses.replaceChildren(...wordsToConfirm(year?.guessed ?? []));
      buttons.disabled = guesses.disabled = false;
      // A year's review is its pictures. Any other picture comes below the button that asked for it.
      card.classList.toggle("review", Boolean(year));
      if (year && !pictures.children.length) runPicture(draw);
    };
    run(fields && load, ({ message }) => (clearPictures(), (preview.textContent = plainNames(message))));
  };
}
