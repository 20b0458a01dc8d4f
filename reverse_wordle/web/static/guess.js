// The first view. The word reaches the browser only when the user asks for it.
import { latestOnly } from "./api.js";
import { showShares, showSkipped } from "./boards.js";
import { drawGrowth } from "./chart.js";
import { byId, element } from "./draw.js";
import { given, showDays, watchInput } from "./input.js";
import { showEvidence, showVerdict, showWords } from "./verdict.js";

const BOARDS = 12;
const WORDS = 5;
const HINTS = 5; // the API's sixth is the word

const run = latestOnly(byId("verdict"), byId("error"));
const runGrowth = latestOnly(element("div"), element("p"));
let read = null;
let hints = 0;
let revealed = false;

function setRevealed(now) {
  revealed = now;
  hints = 0;
  byId("hints").replaceChildren();
  byId("hint").textContent = "Give me a hint";
  byId("hint").hidden = revealed;
  byId("reveal").textContent = revealed ? "Hide the word" : "Reveal the word";
}

function hide() {
  setRevealed(false);
  showEvidence(null);
  showShares(read);
}

async function readInput(ask) {
  const now = await ask("grids", { ...given(), day: null, limit: BOARDS });
  showDays(now.days, now.day); // which drops a picked day that is gone from the input
  return given().day ? ask("grids", { ...given(), limit: BOARDS }) : now;
}

async function loadVerdict(ask) {
  read = given() && (await readInput(ask));
  if (!read) return showNoVerdict();
  showShares(read);
  showSkipped(read);
  const verdict = await ask("guess", { ...given(), no_spoilers: true });
  showVerdict(verdict);
  if (!verdict.confidence) return;
  drawGrowth(byId("growth"), [verdict]);
  runGrowth(async (ask) => drawGrowth(byId("growth"), [...(await ask("growth", given())), verdict]));
}

function showNoVerdict() {
  if (!read) showDays([], null);
  showShares(read);
  showSkipped(read);
  showVerdict(null);
}

// Any change hides the word again, since it may now be another day's.
function update() {
  hide();
  read = null;
  byId("sureness").inert = true;
  runGrowth(() => {});
  run(loadVerdict, showNoVerdict);
}

async function reveal(ask) {
  const verdict = await ask("guess", { ...given(), explain: true, top: WORDS });
  setRevealed(true);
  showEvidence(verdict);
  byId("verdict").ariaBusy = "false";
  showShares(read, await ask("replay", { ...given(), limit: BOARDS }));
}

async function hint(ask) {
  const all = (await ask("guess", { ...given(), hint: hints + 1 })).hints;
  hints = all.length;
  byId("hints").replaceChildren(element("li", "", all[0]));
  if (hints > 1) showWords([all.at(-1).replaceAll(" ", "")]);
  byId("hint").textContent = `Another hint (${HINTS - hints} left)`;
  if (hints === HINTS) {
    byId("reveal").focus();
    byId("hint").hidden = true;
  }
}

byId("reveal").addEventListener("click", () => run(revealed ? hide : reveal));
byId("hint").addEventListener("click", () => run(hint));
watchInput(update, run);
update();
