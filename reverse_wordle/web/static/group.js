// A group's players, yesterday's word and the track record.
import { latestOnly, refusalIn } from "./api.js";
import { gameNamed, onChoice, storedGroup } from "./choice.js";
import { button, byId, counted, dayLabel, number, onSubmit, percent, plainNames, tableLine } from "./draw.js";
import { removeAnswer } from "./manage.js";
import { showPeople } from "./people.js";
import { changed, onChange, subject } from "./subject.js";

const DAYS_LISTED = 7;
const HIDDEN = "·····";

const [runPlayers, runRecord, runAnswer] = [latestOnly(byId("players")), latestOnly(byId("record")), latestOnly()];
const runLearning = latestOnly();
let areOpenersShown = false;

function playerLine({ player, games, mean, streak, opener, opener_probability: sureness, opens_with_yesterdays: reuses }) {
  const opens = reuses ? "yesterday's answer" : (opener ?? (sureness ? HIDDEN : "unclear"));
  return tableLine(player, opens, number(games), mean.toFixed(2), number(streak));
}

function loadPlayers() {
  byId("players").hidden = !Object.keys(storedGroup()?.players ?? {}).length;
  if (byId("players").hidden) return;
  runPlayers(async (ask) => {
    const players = await ask("players", { group: subject().group, no_spoilers: !areOpenersShown, mask: true });
    byId("player-lines").replaceChildren(...players.map(playerLine));
  });
}

/** With its row, an opener gives letters away. */
export function setOpenersShown(now) {
  if (now === areOpenersShown) return;
  areOpenersShown = now;
  byId("player-lines").replaceChildren();
  if (subject()?.group) loadPlayers();
}

function recordLine({ day, word, probability, grids, status, right, answer, afterwards }) {
  const outcome = right === undefined ? "" : right ? "✓" : `✗ ${answer ?? ""}`;
  return tableLine(number(day) + (afterwards ? "*" : ""), word ?? (status === "no fit" ? status : HIDDEN), probability ? percent(probability) : "", number(grids), outcome);
}

async function loadRecord(ask) {
  const { days, totals } = await ask("history", { group: subject().group, hidden_from: subject().day });
  byId("totals").textContent = totals.checked
    ? `Right on ${number(totals.right)} of ${counted(totals.checked, "day")}. Streak: ${totals.streak}, best ${totals.best_streak}.`
    : "Enter a day's word, and we mark our verdict on it.";
  byId("totals").textContent += days.some(({ afterwards }) => afterwards) ? " A * marks a day that we worked out afterwards." : "";
  const show = (most) => {
    byId("record-lines").replaceChildren(...days.slice(-most).reverse().map(recordLine));
    byId("all-days").hidden = days.length <= most;
  };
  Object.assign(byId("all-days"), { textContent: `Show all ${number(days.length)} days`, onclick: () => show(days.length) });
  show(DAYS_LISTED);
}

/** A long chat's older days are learnt after the verdict, a step at a time. */
async function learn(ask) {
  let wasBehind = false;
  for (let left; (left = (await ask("group/learn", { group: subject().group })).days_left); wasBehind = true) {
    byId("learning").textContent = `Learning from the group's older days: ${number(left)} to go.`;
  }
  byId("learning").textContent = "";
  if (wasBehind) runRecord(loadRecord);
}

function offerDays({ day: shown, days }) {
  const isYesterday = shown + 1 === gameNamed(subject().game).today;
  const yesterday = isYesterday ? shown : Math.max(shown - 1, 0);
  const all = days.some(({ day }) => day === yesterday) ? days : [...days, { day: yesterday }];
  const options = all.toSorted((one, other) => other.day - one.day).map((each) => new Option(dayLabel(each), each.day));
  byId("answer-day").replaceChildren(...options);
  byId("answer-day").value = yesterday;
}

export function showGroup(read) {
  byId("record").hidden = false;
  offerDays(read);
  runRecord(loadRecord);
  loadPlayers();
  showPeople(!byId("players").hidden);
  runLearning(learn);
}

export function hideGroup() {
  byId("record").hidden = byId("players").hidden = true;
}

async function saveAnswer(ask) {
  const [day, word] = [Number(byId("answer-day").value), byId("answer-word").value.trim()];
  const { notes = [] } = await ask("answer", { game: storedGroup().game, day, word });
  const remove = button("Remove it", () => runAnswer((ask) => removeAnswer(ask, day).then(() => byId("answer-note").replaceChildren())));
  byId("answer-note").replaceChildren(plainNames([`Saved as the word of day ${number(day)}.`, ...notes, ""].join(" ")), remove);
  byId("answer-word").value = "";
  changed();
}

onChange(() => {
  runPlayers();
  runRecord();
  runLearning();
  byId("learning").textContent = "";
  byId("record-lines").replaceChildren(); // they may hold the word of the day that comes next
});
onChoice(() => {
  byId("answer-note").textContent = "";
  byId("player-lines").replaceChildren();
  hideGroup();
});
onSubmit("yesterday", () => runAnswer(saveAnswer, refusalIn(byId("answer-note"))));
