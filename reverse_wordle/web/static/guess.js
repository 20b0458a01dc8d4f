// The first view, from a change to its verdict.
import { latestOnly } from "./api.js";
import { refreshInformed } from "./assistant.js";
import { showShares, showSkipped } from "./boards.js";
import { drawGrowth } from "./chart.js";
import { byId } from "./draw.js";
import { hideGroup, showGroup } from "./group.js";
import { isTyping } from "./input.js";
import { showPeople } from "./people.js";
import "./spoilers.js";
import { hasIntake, onChange, settle, subject } from "./subject.js";
import { showState, showVerdict } from "./verdict.js";

const TYPING_PAUSE = 120; // ms

const run = latestOnly(byId("guess-view"));
const runGrowth = latestOnly();
let timer;

function showRead(read) {
  showShares(read);
  showSkipped(read);
}

async function load(ask) {
  showState("working");
  const read = await settle(ask);
  showRead(read);
  if (!subject()?.group) hideGroup();
  if (!read || !read.grids || !byId("store").hidden) byId("guess-view").classList.remove("verdict-first");
  if (!read) return showPeople(false), showState("waiting");
  if (!read.grids && read.rejects.some(({ game }) => game)) return showState("other game");
  refreshInformed();
  const verdict = await ask("guess", { ...subject(), no_spoilers: true });
  showVerdict(verdict);
  // On a phone the verdict comes first, unless that would move the box in which somebody is typing.
  if (!isTyping() && byId("store").hidden) {
    byId("guess-view").classList.add("verdict-first");
    byId("guess-view").classList.toggle("people-first", Boolean(subject().group) && !hasIntake());
    if (byId("headline").getBoundingClientRect().top < 0) scrollTo(0, 0);
  }
  if (subject().group) showGroup(read);
  if (!verdict.confidence) return;
  drawGrowth(byId("growth"), [verdict]);
  runGrowth(async (ask) => drawGrowth(byId("growth"), [...(await ask("growth", subject())), verdict]));
}

function failed() {
  showState("failed");
  if (subject()) return;
  showRead(null);
  hideGroup();
}

onChange(() => {
  runGrowth();
  run();
  showState("working");
  clearTimeout(timer);
  timer = setTimeout(() => run(load, failed), TYPING_PAUSE);
});
