// What the user may ask of a verdict. The word reaches the browser only when they ask for it.
import { latestOnly, refusalIn } from "./api.js";
import { setReplayed } from "./boards.js";
import { byId, copy, onSubmit } from "./draw.js";
import { setOpenersShown } from "./group.js";
import { onChange, subject } from "./subject.js";
import { showEvidence, showFunnel, showWords } from "./verdict.js";

const HINTS = 5; // the API's sixth is the word
// Under this many grids the eliminator's usual thresholds pass next to nothing, so the funnel takes every row.
const FEW_GRIDS = 200;
const EVERY_ROW = { method: "eliminate", frequency_threshold: 1, score_threshold: -10 };

const run = latestOnly(byId("verdict"));
const [runFunnel, runCheck, runCard] = [latestOnly(), latestOnly(), latestOnly()];
let hints = 0;
let revealed = false;

// The button keeps its place and the focus, so that one press too many does nothing.
function setHints(count) {
  hints = count;
  byId("hint").textContent = count === HINTS ? "No more hints" : count ? `Another hint (${HINTS - count} left)` : "Give me a hint";
  byId("hint").ariaDisabled = String(count === HINTS || revealed);
}

function show(verdict) {
  revealed = Boolean(verdict);
  setHints(0);
  byId("hints").textContent = "";
  byId("reveal").textContent = revealed ? "Hide the word" : "Reveal the word";
  showEvidence(verdict);
  setReplayed(revealed);
  setOpenersShown(revealed);
  showFunnel(null);
  const fields = { ...subject(), explain: true, ...(verdict?.grids < FEW_GRIDS && EVERY_ROW) };
  runFunnel(verdict && (async (ask) => showFunnel(await ask("guess", fields))));
}

async function hint(ask) {
  const all = (await ask("guess", { ...subject(), hint: hints + 1 })).hints;
  setHints(all.length);
  byId("hints").textContent = all[0];
  if (hints > 1) showWords([all.at(-1).replaceAll(" ", "")]);
}

async function check(ask) {
  const word = byId("own-word").value.trim();
  const { agrees, status } = await ask("guess", { ...subject(), check: word });
  const outcome = agrees ? `Yes, we agree on ${word.toUpperCase()}.` : `No, ${word.toUpperCase()} is not our word.`;
  byId("checked").textContent = status === "unsure" ? `${outcome} We are unsure ourselves, though.` : outcome;
}

async function copyCard(ask) {
  const { card, key } = await ask("card", subject());
  byId("card-text").value = card;
  await copy(byId("card-text"), byId("card-note"), key ? ` Keep this key, which opens its seal under Group: ${key}` : "");
}

onChange(() => {
  for (const cancel of [run, runCheck, runCard]) cancel();
  show(null);
  byId("checked").textContent = byId("card-note").textContent = "";
  byId("card-text").hidden = true;
});
byId("hint").addEventListener("click", () => byId("hint").ariaDisabled === "true" || run(hint));
byId("reveal").addEventListener("click", () => run(async (ask) => show(revealed ? null : await ask("guess", { ...subject(), mask: true }))));
byId("copy-card").addEventListener("click", () => runCard(copyCard));
byId("own-word").addEventListener("input", () => (byId("checked").textContent = ""));
onSubmit("check", () => runCheck(check, refusalIn(byId("checked"))));
