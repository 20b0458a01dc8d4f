// The people: the day's recap, a period's standings and recap, and a page for each player.
import { latestOnly } from "./api.js";
import { drawScores, drawTrend } from "./chart.js";
import { button, byId, control, counted, dateLabel, element, plainNames, tableLine, tileRow, write } from "./draw.js";
import { go } from "./place.js";
import { recapIn } from "./recap.js";
import { scoring, sourceOf, state, subject, update, watch } from "./state.js";

const [runStandings, runPlayer] = [latestOnly(byId("standings")), latestOnly(byId("player-view"))];
const [runDuel, runMonth, runOpeners] = [latestOnly(), latestOnly(), latestOnly(byId("openers"))];
const [showDayRecap, showPeriodRecap] = [recapIn(byId("day-recap")), recapIn(byId("period-recap"))];
const openers = /** @type {HTMLDetailsElement} */ (byId("openers"));

const hasNames = () => Boolean(state.morning?.scores.length || state.morning?.shares.some(({ player }) => player));
const hasPlayers = () => hasNames() || Boolean(state.morning?.absent.length);
const isTableShown = () => state.view === "league" && state.player === null && hasPlayers();
const ofPeriod = () => ({ ...sourceOf(), period: state.period, late: state.countsLate });
const ofRecap = () => ({ ...ofPeriod(), ...scoring(), reveal: control("with-openers").checked });
// Each name would be followed by a recap that nobody reads, and the site's engine does one thing at a time.
const isNaming = () => !state.isPostponed && Boolean(state.morning?.questions.some(({ topic, day }) => topic === "whose" && day === state.morning?.day));

function refreshDayRecap() {
  byId("day-recap").hidden = !hasNames() || state.morning?.day === null;
  showDayRecap(state.view === "today" && !byId("day-recap").hidden && !isNaming() ? { ...subject(), no_spoilers: true } : null);
}

/** @param {Standings} standings */
function drawScorecard({ players, days }) {
  const months = days.map(({ date }) => (date ? dateLabel(date, { day: undefined }) : ""));
  const spans = [...new Set(months)].map((month) =>
    Object.assign(element("th", "month", element("span", "", month)), { colSpan: months.filter((each) => each === month).length }));
  const headings = days.map(({ day, date }) => Object.assign(element("th", "", date?.slice(-2) || String(day % 100)), { title: date || day }));
  /** @param {string} score */
  const cell = (score = "") => element("td", /^[123]$/.test(score) ? "under" : /^[56X]$/.test(score) ? "over" : "", score);
  const lines = players.map(({ player, scorecard }) =>
    element("tr", "", element("td", "", element("bdi", "", plainNames(player))), ...days.map(({ day }) => cell(scorecard[day]))));
  const top = months.some(Boolean) ? [element("tr", "", element("th", ""), ...spans)] : [];
  byId("card-table").replaceChildren(...top, element("tr", "", element("th", "", "Day"), ...headings), ...lines);
  showLatestScores();
}

const showLatestScores = () => byId("card-scroll").scrollTo(byId("card-table").scrollWidth, 0);

/** @param {Standings} standings */
function drawStandings(standings) {
  const { title, players, notes, is_golf, champions, periods } = standings;
  const lead = is_golf ? "Golf" : "Vs others";
  /** @param {Standing} standing */
  const line = ({ player, cells }) => {
    const headings = [lead, "Mean", "Missed", "Luck"];
    const row = tableLine(cells["#"], button(plainNames(player), () => go({ player }), "link"), ...headings.map((each) => cells[each]));
    for (const [at, heading] of headings.entries()) if (cells[heading]) row.cells[at + 2].dataset.heading = heading;
    return row;
  };
  write("lead", lead);
  control("scoring").value = state.scoring || (is_golf ? "par" : ""); // a round is golf in any case
  write("standings-title", title);
  byId("standing-lines").replaceChildren(...players.map(line));
  write("standings-note", notes.join(" "));
  byId("late-choice").hidden = !state.countsLate && !players.some(({ late }) => late);
  byId("champion-lines").replaceChildren(...champions.map(({ period, players, choice }) => tableLine(button(period, () => open(choice), "link"), players.join(" and "))));
  if (periods.length) byId("past-periods").replaceChildren(...periods.map(({ period, name }) => new Option(name, period)));
  control("period").value = state.period;
  byId("champions").hidden = !champions.length;
  byId("scorecard").hidden = !players.length;
  drawScorecard(standings);
}

/** @param {string} period */
function open(period) {
  go({ period });
  scrollTo(0, 0);
}

function drawFirstTable() {
  if (hasPlayers()) return;
  byId("no-league").hidden = Boolean(state.firstTable);
  byId("standings").hidden = !state.firstTable;
  if (state.firstTable) drawStandings({ ...state.firstTable, notes: ["Luck follows, once we have learnt how everybody plays."] });
  else byId("scorecard").hidden = byId("champions").hidden = true;
}

/** What needs no inference is shown at once, and luck fills in. @param {Ask} ask */
async function loadStandings(ask) {
  const asked = { ...ofPeriod(), ...scoring() };
  drawStandings(await ask("standings", { ...asked, luck: false }));
  byId("standings").ariaBusy = "false";
  showPeriodRecap(ofRecap());
  drawStandings(await ask("standings", asked));
}

let recapped = ""; // what the period's recap was asked for

function refreshStandings() {
  byId("no-league").hidden = hasPlayers();
  byId("standings").hidden = byId("period-recap").hidden = openers.hidden = !hasPlayers();
  control("period").value = state.period;
  control("scoring").value = state.scoring;
  drawFirstTable();
  if (!isTableShown() || JSON.stringify(ofRecap()) !== recapped) showPeriodRecap(null);
  recapped = JSON.stringify(ofRecap());
  runStandings(isTableShown() && loadStandings, ({ message, topic }) => {
    drawStandings({ title: "", players: [], notes: [message], is_golf: false, days: [], champions: [], periods: [] });
    byId("period-recap").hidden = true;
    byId("late-choice").hidden &&= topic !== "late";
  });
}

/** @param {Ask} ask */
async function loadOpeners(ask) {
  const players = await ask("players", { ...sourceOf(), no_spoilers: !state.disclosure.reveal, mask: true });
  /** @param {Profile} profile */
  const line = ({ player, opener, opener_probability: sureness, opens_with_yesterdays: reuses }) =>
    tableLine(player, reuses ? "yesterday's answer" : (opener ?? (sureness ? "·····" : "unclear")));
  byId("opener-lines").replaceChildren(...players.map(line));
}

function refreshOpeners() {
  byId("opener-lines").replaceChildren(); // with its row, an opener gives letters away
  runOpeners(isTableShown() && openers.open && loadOpeners);
}

/** @param {Ask} ask */
async function loadPlayer(ask) {
  if (!byId("figures").children.length) write("player-period", "Working out their luck…");
  const [{ title, players }, games] = [await ask("standings", { ...ofPeriod(), ...scoring() }), await ask("player", { ...ofPeriod(), player: state.player })];
  const own = players.find(({ player }) => player === state.player);
  if (!own) {
    clearPlayer();
    return write("player-period", `${title}: no games.`);
  }
  write("player-period", `${title} · ${own.rank ? `place ${own.rank}` : "too few games for a place"}`);
  const figures = { Games: "Games", Mean: "Mean", Expected: "With average luck", Won: "Days won", Missed: "Missed", "Best streak": "Best streak" };
  const items = Object.entries(figures).map(([cell, label]) => element("li", "", element("b", "", own.cells[cell] || "–"), element("span", "quiet", label)));
  byId("figures").replaceChildren(...items);
  const others = players.filter((each) => each !== own).map(({ player }) => new Option(plainNames(player), player));
  const rival = control("rival").value;
  byId("rival").replaceChildren(new Option("Choose…", ""), ...others);
  if (others.some(({ value }) => value === rival)) control("rival").value = rival;
  refreshDuel();
  write("trend-span", `Each point is the mean of ${counted(drawTrend(byId("trend"), games), "game")}.`);
  drawScores(byId("scores"), games);
  write("scores-title", `Scores in ${counted(games.length, "game")}`);
}

/** @param {Ask} ask */
async function loadMonth(ask) {
  const { parts, advice, examples, notes } = await ask("month", { ...sourceOf(), period: state.period, player: state.player, reveal: state.disclosure.reveal });
  byId("month-lines").replaceChildren(...parts.map(({ part, cost, friends }) => tableLine(part, cost.toFixed(1), friends?.toFixed(1) ?? "")));
  write("habit", advice);
  /** @param {MonthExample} example */
  const board = ({ caption, rows, words }) =>
    element("figure", "board", element("figcaption", "", caption), ...rows.map((marks, turn) => tileRow(marks, words?.[turn])));
  byId("month-games").replaceChildren(...examples.map(board));
  write("month-note", notes.join(" "));
}

function clearPlayer() {
  write("player-name", state.player);
  for (const id of ["player-period", "figures", "duel", "trend", "scores", "rival", "habit", "month-games", "month-lines", "month-note"]) byId(id).replaceChildren();
  runDuel();
}

const refreshDuel = () => runDuel(loadDuel, ({ message }) => write("duel", message));

/** What is on show stays until its successor has come. */
function refreshPlayer() {
  const isShown = state.view === "league" && state.player !== null && hasPlayers();
  runPlayer(isShown && loadPlayer, ({ message }) => (clearPlayer(), write("player-period", message)));
  runMonth(isShown && loadMonth, ({ message }) => {
    for (const id of ["month-lines", "month-games"]) byId(id).replaceChildren();
    write("habit", message);
  });
}

/** @param {Ask} ask */
async function loadDuel(ask) {
  const rival = control("rival").value;
  write("duel", rival && (await ask("standings", { ...ofPeriod(), versus: [state.player, rival] })).notes.join(" "));
}

const shown = () => [state.version, state.view, state.period, state.scoring, state.player, state.countsLate];

watch(() => [state.version, state.view, isNaming(), state.isContrast], refreshDayRecap);
watch(() => [...shown(), state.isContrast], refreshStandings);
watch(() => [state.firstTable], drawFirstTable);
watch(() => [...shown(), state.disclosure.reveal], refreshOpeners);
watch(() => [state.group, state.view, state.period, state.player], clearPlayer);
watch(() => [...shown(), state.disclosure.reveal], refreshPlayer);
control("period").addEventListener("change", () => go({ period: control("period").value }));
control("scoring").addEventListener("change", () => go({ scoring: control("scoring").value }));
control("with-openers").addEventListener("change", refreshStandings);
control("late").addEventListener("change", () => update({ countsLate: control("late").checked }));
byId("scorecard").addEventListener("toggle", showLatestScores);
control("rival").addEventListener("change", refreshDuel);
openers.addEventListener("toggle", refreshOpeners);
