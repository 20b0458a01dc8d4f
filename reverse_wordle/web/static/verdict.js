// The verdict, and what the user may ask of it.
import { choose, offer, say } from "./actions.js";
import { act, ask, messageOf, Refusal } from "./api.js";
import { byId, control, counted, dayLabel, onClick, onSubmit, wordRow, write } from "./draw.js";
import { openDialog } from "./dialog.js";
import { linkTo } from "./link.js";
import { disclose, show } from "./morning.js";
import { go } from "./place.js";
import { shareText } from "./sharing.js";
import { sourceOf, state, subject, watch } from "./state.js";

const MOST_LINKED = 40; // grids, which keeps a link short enough for a chat
const HINTS = 5; // the API's sixth is the word

/** @param {Morning} morning */
function drawDays({ day, days, default_day }) {
  const all = day === null || days.some((each) => each.day === day) ? days : [...days, { day }];
  const options = all.toSorted((one, other) => other.day - one.day).map((each) => new Option(dayLabel(each), String(each.day), false, each.day === day));
  byId("day").replaceChildren(...options);
  byId("day").hidden = all.length < 2;
  byId("latest").hidden = day === default_day || default_day === null;
}

/** @param {Verdict | null | undefined} verdict */
function drawWord(verdict) {
  const { candidates = [], crowds = [], hints = [], status } = verdict ?? {};
  const named = (crowds.length ? crowds : candidates.slice(0, 1)).map(({ word }) => wordRow(word, status === "unsure" ? "y" : "g"));
  const hinted = hints.length > 1 ? hints[hints.length - 1].replaceAll(" ", "") : "_____";
  byId("answer").replaceChildren(...(named.length ? named : [wordRow(hinted, "blank")]));
  write("hints", named.length ? "" : hints[0]);
  write("reveal", named.length ? "Hide" : "Reveal");
  // The button keeps its place and the focus, so that one press too many does nothing.
  write("hint", hints.length === HINTS ? "No more hints" : hints.length ? `Hint (${HINTS - hints.length} left)` : "Hint");
  byId("hint").ariaDisabled = String(hints.length === HINTS || named.length > 0);
}

/** @param {Morning} morning */
function remarksOn({ group, today, default_day, day, verdict }) {
  const isBehind = group && today !== null && day !== null && day === default_day && day < today;
  return [...(isBehind ? ["The group has no grids of today yet."] : []), ...(verdict?.notes ?? [])].join(" ");
}

function draw() {
  const { morning, isOutdated } = state;
  const verdict = morning?.verdict;
  byId("welcome").hidden = Boolean(sourceOf()) || isOutdated;
  byId("verdict").hidden = !byId("welcome").hidden;
  byId("example-note").hidden = !state.example;
  write("example-text", state.example?.about);
  byId("linking").hidden = !morning?.shares.length;
  const hasGames = morning?.days.length || morning?.scores.length;
  const empty = hasGames ? ["No grids on this day", ""] : ["No grids yet", "Copy a share in your chat, and tap Paste. Or add the chat's export as a file."];
  const [headline, detail] = verdict ? [verdict.headline, verdict.detail] : morning ? empty : ["Not loaded", ""];
  const isOfLastVisit = morning && !state.version; // the site shows it while its engine starts
  write("headline", isOutdated && !isOfLastVisit ? "Working…" : headline);
  write("detail", isOutdated && !morning ? "A long chat takes some seconds, the first time." : detail);
  write("title", morning?.grids ? `${morning.title} · ${counted(morning.grids, "grid")}` : morning?.title);
  write("remarks", morning && remarksOn(morning));
  write("checked", verdict?.checked);
  byId("today-view").ariaBusy = String(isOutdated);
  byId("sureness").hidden = !verdict?.confidence;
  byId("share-card").hidden = !morning?.card;
  byId("days").hidden = !morning;
  if (morning) drawDays(morning);
  drawWord(verdict);
}

/** A tap was meant for the morning that was on show, and must not open the next one's word. @param {() => unknown} work */
function onThisMorning(work) {
  const day = state.morning?.day;
  act(() => state.morning?.day === day && work());
}

async function check() {
  await disclose({}, { check: control("own-word").value.trim() }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    write("checked", messageOf(error));
  });
}

function shareCard() {
  const { card, group, day } = state.morning ?? {};
  if (!card) return;
  const keepKey = `Keep this key, which opens its seal under Group: ${card.key}`;
  shareText(card.card, group ? "" : keepKey);
  if (group) act(async () => (await ask("group/seal", { group, day, seal: card.seal, key: card.key })).is_kept || say(keepKey));
}

/** The sender hears beforehand if the link will not show what they see. */
async function shareLink() {
  if (!state.morning) return;
  const morning = await ask("morning", { ...subject(), link_of: MOST_LINKED, limit: MOST_LINKED });
  const { link_warning, shares, grids } = morning;
  const some = shares.length < grids ? `The link holds the first ${shares.length} of ${counted(grids, "grid")}.` : "";
  const send = () => shareText(linkTo(morning, control("with-names").checked), some);
  if (!link_warning) return send();
  openDialog({ title: "The link will show something else", text: link_warning, actions: [{ label: "Send it anyway", needsTap: true, work: send }] });
}

async function closeExample() {
  const { example } = state;
  await choose({});
  if (example?.isLink) say("Closed the link.", offer("Undo", () => choose({ example })));
}

async function showExample() {
  const fields = { text: (await ask("sample")).handful, name: "The example", game: "en" };
  await show(null, { example: { about: "An example, with simulated players.", fields } });
}

watch(() => [state.morning, state.isOutdated, state.group, state.input], draw);
onClick("example", () => act(showExample));
onClick("close-example", () => act(closeExample));
onClick("latest", () => go({ day: null }));
control("day").addEventListener("change", () => go({ day: Number(control("day").value) }));
onClick("hint", () => {
  const hint = (state.disclosure.hint ?? 0) + 1;
  if (byId("hint").ariaDisabled !== "true") onThisMorning(() => disclose({ hint }));
});
onClick("reveal", () => {
  const reveal = !state.disclosure.reveal;
  onThisMorning(() => disclose({ reveal, hint: undefined }));
});
onClick("share-card", shareCard);
onClick("share-link", () => onThisMorning(shareLink));
onSubmit("check", () => onThisMorning(check));
control("own-word").addEventListener("input", () => write("checked", ""));
