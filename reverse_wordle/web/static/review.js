// The user's own finished game, turn by turn.
import { act, latestOnly, Refusal } from "./api.js";
import { byId, control, element, onClick, onSubmit, plainNames, tileRow, write } from "./draw.js";
import { encoded, fileTakers, LARGEST, onFiles } from "./input.js";
import { showAgain } from "./morning.js";
import { shownGroup, state, watch } from "./state.js";

const run = latestOnly(byId("reviewed"));
let isReviewed = false; // the form holds a game that we have answered about
/** @type {File | null} */
let screenshot = null;
const TYPE_THEM = String(byId("review-asked").textContent);
/** @type {Record<string, string>} */
const FIELD_ASKED = { "unread words": "review-words", "no answer": "review-answer", "no day": "review-day" };

/** @param {ReviewedTurn} turn @param {boolean} isCostliest */
function turnLine({ word, row, choice, reason, outcome }, isCostliest) {
  const heading = element("b", "", `${choice[0].toUpperCase()}${choice.slice(1)}`);
  const told = element("span", "", heading, isCostliest ? element("mark", "", "Costliest") : "", element("small", "", reason));
  told.append(element("small", "quiet", outcome));
  return element("li", "", element("div", "big", tileRow(row, word)), told);
}

/** @param {string} whose @param {string[][]} turns Each a word and its row. */
const game = (whose, turns) => element("figure", "board", element("figcaption", "", whose), ...turns.map(([word, row]) => tileRow(row, word)));

/** @param {Ask} ask */
async function load(ask) {
  const [answer, day] = ["review-answer", "review-day"].map((id) => control(id).value.trim() || null);
  const player = control("review-player").value;
  if (screenshot && screenshot.size > LARGEST) throw new Refusal(413, { error: `That picture is past this page's limit of ${LARGEST / 1e6} MB. Crop it to the board.` });
  const picture = screenshot && (await encoded(screenshot));
  const asked = { game: state.game, picture, words: [control("review-words").value], answer, hard: control("review-hard").checked };
  const { summary, turns, costliest, coach, notes } = await ask("review", { ...asked, ...(player && { group: state.group, player, day }) });
  byId("reviewed").hidden = false;
  write("review-summary", summary);
  byId("review-turns").replaceChildren(...turns.map((turn, at) => turnLine(turn, at + 1 === costliest)));
  byId("review-games").replaceChildren(game("You", turns.map(({ word, row }) => [word, row])), game("The coach", coach));
  isReviewed = true;
  write("review-kept", notes.join(" "));
  byId("review-summary").scrollIntoView({ block: "nearest" });
  if (player) act(showAgain);
}

function offerPlayers() {
  const { shares = [], absent = [] } = (shownGroup() && state.morning) || {};
  const [names, chosen] = [[...shares.flatMap(({ player }) => player ?? []), ...absent].sort(), control("review-player").value];
  byId("review-player").replaceChildren(new Option("Nobody's", ""), ...names.map((name) => new Option(plainNames(name), name, false, name === chosen)));
  byId("review-whose").hidden = !names.length;
}

/** @param {File | null} file */
function hold(file) {
  screenshot = file;
  byId("review-remove").hidden = !file;
  control("review-words").required = !file;
  write("review-asked", file ? `Any words that we cannot read in ${file.name}` : TYPE_THEM);
}

function review() {
  byId("reviewed").hidden = true;
  write("review-note", "");
  return run(load, ({ message, topic = "" }) => {
    write("review-note", message);
    if (topic in FIELD_ASKED) control(FIELD_ASKED[topic]).focus();
    else if (!["review-words", "review-answer", "review-player"].some((id) => control(id).value)) hold(null); // the fault is the picture's
  });
}

/** The answer, the day and the screenshot were that game's, and would spoil the next one's review. */
function forgetReviewed() {
  if (!isReviewed) return;
  control("review-answer").value = control("review-day").value = "";
  hold(null);
  isReviewed = false;
}

/** @param {File[]} files */
async function takeScreenshot(files) {
  if (files.length > 1) return write("review-note", "We review one game at a time. Give one screenshot.");
  if (!files.length) return;
  isReviewed ||= Boolean(screenshot); // what was typed for the last screenshot is not for this one
  forgetReviewed();
  control("review-words").value = "";
  hold(files[0]);
  await review();
}

watch(() => [state.version], offerPlayers);
control("review-words").addEventListener("input", forgetReviewed);
onSubmit("review", review);
onClick("review-choose", () => byId("review-file").click());
onClick("review-remove", () => (hold(null), write("review-note", "")));
onFiles("review-file", takeScreenshot);
fileTakers.review = takeScreenshot;
