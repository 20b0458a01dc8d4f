// The dock's queue: one question at a time, with its grid in view. The group's questions come with each morning.
import { change, keep, ofDay, say, store } from "./actions.js";
import { act, ask } from "./api.js";
import { askName } from "./dialog.js";
import { guarded } from "./dock.js";
import { byId, control, counted, element, number, onClick, smallBoard, write } from "./draw.js";
import { shownGroup, state, update, watch } from "./state.js";

const MOST_NAMES = 8; // more would push the grid out of sight

/** @typedef {{text: string, boards: Node[], buttons: Node[], day?: number | null}} Asked */

/** @param {string} label @param {() => unknown} work */
const answer = (label, work, className = "") => guarded(label, () => state.isBusy || act(work), className);

/** @param {number} day */
function dayName(day) {
  const today = state.morning?.today;
  return day === today ? "Today" : day + 1 === today ? "Yesterday" : day - 1 === today ? "Tomorrow" : `Day ${number(day)}`;
}

/** @param {import("./state.js").Undated} undated @returns {Asked} */
function whichDay(undated) {
  const { today = null, day = null } = state.morning ?? {};
  const done = () => update({ undated: state.undated.filter((each) => each !== undated) });
  /** @param {number | string} chosen */
  const file = async (chosen) => {
    if (undated.group) return store(undated.input, chosen).then(done);
    const { day: numbered } = await ask("grids", { ...undated.input, game: state.game, day: chosen, limit: 1 });
    await keep(ofDay(undated.input, Number(numbered)), true).then(done);
  };
  const leaveOut = () => (undated.hasDated ? store(undated.input, null, true).then(done) : (done(), say("Left out. Nothing was added.")));
  const days = new Set([today, today && today - 1, day].filter((each) => each !== null));
  return {
    text: `${undated.hasDated ? "Some" : "These"} grids name no day.${today === null ? "" : ` Are they of today, day ${number(today)}?`}`,
    boards: [smallBoard(undated.rows)],
    buttons: [
      ...[...days].map((each, at) => answer(dayName(each), () => file(each), at ? "" : "name")),
      guarded("Another day…", () => askName("Which day are they of?", file, "A number or a date")),
      answer(undated.hasDated ? "Add only the others" : "Leave out", leaveOut),
    ],
  };
}

/** @param {Question} question @returns {Asked} */
function asked({ id, topic, text, day, share, player, rows, other_rows, grid, score, players, other, into }) {
  const group = state.group;
  const which = { group, day, id: share, shown: { player, rows } };
  /** @param {string} label */
  const dismissal = (label, questions = [id]) => answer(label, () => change("dismiss", { group, day: state.morning?.day, questions }));
  /** @param {string} field @param {string} title */
  const names = (field, title) => {
    /** @param {string} name */
    const give = (name, checks_spelling = false) => change("correct", share === null ? { group, day, player: name, grid } : { ...which, [field]: name, checks_spelling });
    const buttons = players.slice(0, MOST_NAMES).map((name) => answer(name, () => give(name), topic === "whose" ? "name" : ""));
    return [...buttons, guarded(players.length ? "Someone else…" : "Type a name…", () => askName(title, give))];
  };
  const unnamed = (state.morning?.questions ?? []).filter((each) => each.topic === "whose").map((each) => each.id);
  const buttons = {
    whose: () => [...names("to_player", text), ...(id ? [dismissal("Don't know")] : []), ...(id && unnamed.length > 3 ? [dismissal("Skip all", unnamed)] : [])],
    tie: () => [dismissal(share === null ? "Nobody's" : "No, it is the same game"), ...names("also", "Who else had this grid?")],
    "second grid": () => [dismissal("Keep the first"), answer("Replace it", () => change("correct", { ...which, grid }))],
    "second score": () => [dismissal("Keep it"), answer("Replace it", () => change("correct", { ...which, score }))],
    talk: () => [dismissal("No, just talk"), answer("Count it", () => change("correct", { group, day, player, score }))],
    merge: () => [answer("They are one", () => change("merge", { group, player: other, to_player: into })), dismissal("They are two")],
  }[topic]();
  /** @param {string} caption @param {string[]} each */
  const labelled = (caption, each) => element("figure", "", smallBoard(each), element("figcaption", "quiet", caption));
  const boards = other_rows.length ? [labelled("First", rows), labelled("Other", other_rows)] : rows.length ? [smallBoard(rows)] : [];
  return { text, boards, buttons, day };
}

/** A grid's own Whose? button works even after its question was dismissed. @returns {Question[]} */
function groupQuestions() {
  const { questions = [], shares = [], day = null } = (shownGroup() && state.morning) || {};
  const share = shares.find(({ id }) => id === state.naming);
  const isOlder = (/** @type {Question} */ { id }) => Number(state.olderQuestions.includes(id));
  if (!share) return questions.toSorted((one, other) => isOlder(one) - isOlder(other));
  const blank = { id: "", text: "Whose grid is this?", other_rows: [], grid: null, score: null, other: null, into: null };
  const own = questions.find((each) => each.topic === "whose" && each.share === share.id);
  const first = own ?? { ...blank, topic: "whose", day, share: share.id, player: share.player, rows: share.rows, players: share.likely_players ?? [] };
  return [first, ...questions.filter((each) => each !== own)];
}

function draw() {
  const undated = state.undated.filter(({ group }) => group === shownGroup());
  const questions = groupQuestions();
  const count = undated.length + questions.length;
  // Other views keep their room, unless the user has just pasted there.
  const isWanted = count > 0 && (state.view === "today" || state.notes.length > 0 || undated.length > 0);
  byId("naming").hidden = !isWanted || state.isPostponed;
  byId("postponed").hidden = !isWanted || !state.isPostponed;
  write("postponed", `Show ${counted(count, "open question")}`);
  if (!count) return;
  const { text, boards, buttons, day = null } = undated.length ? whichDay(undated[0]) : asked(questions[0]);
  write("question-text", text);
  write("question-place", [day === null || day === state.morning?.day ? "" : dayName(day), count > 1 ? `${number(count - 1)} more` : ""].filter(Boolean).join(" · "));
  byId("naming-board").replaceChildren(...boards);
  byId("names").replaceChildren(...buttons);
}

watch(() => [state.morning, state.undated, state.naming, state.isPostponed, state.view, state.notes.length > 0, state.isContrast], draw);
watch(() => [state.isBusy], () => (control("names").disabled = state.isBusy)); // they are of the question before
onClick("postponed", () => update({ isPostponed: false }));
