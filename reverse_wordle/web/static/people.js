// A group's people: the recap, the standings, and a page for each player.
import { latestOnly, refusalIn } from "./api.js";
import { drawScores, drawTrend } from "./chart.js";
import { onChoice } from "./choice.js";
import { button, byId, copy, counted, element, plainNames, shareOut, tableLine } from "./draw.js";
import { onChange, subject } from "./subject.js";

const [runRecap, runPicture, runStandings] = [latestOnly(byId("recap")), latestOnly(), latestOnly(byId("standings"))];
const [runPlayer, runDuel] = [latestOnly(byId("player-view")), latestOnly()];
let about = null; // the group and the day on show, which stay while somebody types
let standings = [];
let player = null;

const recapAsked = () => ({ ...about, period: byId("recap-period").value || null, no_spoilers: true });
const tableAsked = () => ({ ...about, period: byId("period").value });

async function loadRecap(ask) {
  byId("recap-picture").hidden = byId("recap-text").hidden = true;
  byId("recap-note").textContent = "";
  byId("news").replaceChildren();
  const { title, subtitle, awards, text } = await ask("recap", recapAsked());
  [byId("recap-title").textContent, byId("recap-when").textContent, byId("recap-text").value] = [title, subtitle, text];
  const line = ({ emoji, title, text }) => element("li", "", emoji, element("span", "", element("b", "", `${title}: `), text));
  byId("news").replaceChildren(...awards.map(line));
}

async function loadPicture(ask) {
  const { picture } = await ask("recap", { ...recapAsked(), picture: true });
  const link = Object.assign(byId("recap-picture"), { href: `data:image/png;base64,${picture}`, hidden: false });
  Object.assign(link.firstElementChild, { src: link.href, alt: byId("recap-text").value });
  byId("recap-note").textContent = "Tap the picture to share or save it.";
  const file = new File([Uint8Array.from(atob(picture), (byte) => byte.charCodeAt(0))], "recap.png", { type: "image/png" });
  link.onclick = () => !shareOut({ files: [file] });
}

function standingLine(line) {
  const name = button(plainNames(line.player), () => openPlayer(line), "link");
  const { cells } = line;
  return tableLine(cells["#"], name, byId("golf").checked ? cells.Golf : cells["Vs rest"], cells.Games, cells.Mean, cells.Luck);
}

async function loadStandings(ask) {
  byId("standing-lines").replaceChildren();
  byId("standings-note").textContent = "Rating the games…";
  const { players, notes } = await ask("standings", { ...tableAsked(), golf: byId("golf").checked });
  standings = players;
  byId("lead").textContent = byId("golf").checked ? "Golf" : "Vs rest";
  byId("standing-lines").replaceChildren(...players.map(standingLine));
  byId("standings-note").textContent = plainNames(notes.join(" "));
}

function openPlayer(line) {
  player = line;
  location.hash = "#player";
  scrollTo(0, 0);
  byId("player-name").textContent = plainNames(line.player);
  byId("player-period").textContent = `${byId("period").selectedOptions[0].text} · place ${line.rank} of ${standings.length}`;
  const { cells } = line;
  const figures = {
    Games: cells.Games, Mean: cells.Mean, "With average luck": cells.Expected,
    "Days won": cells.Won, Streak: cells.Streak, "Best streak": cells["Best streak"],
  };
  const figure = ([label, value]) => element("li", "", element("b", "", value || "–"), element("span", "quiet", label));
  byId("figures").replaceChildren(...Object.entries(figures).map(figure));
  const others = standings.filter((each) => each !== line).map((each) => new Option(plainNames(each.player), each.player));
  byId("rival").replaceChildren(new Option("Choose…", ""), ...others);
  for (const id of ["duel", "trend", "scores"]) byId(id).replaceChildren();
  runDuel();
  runPlayer(async (ask) => {
    const games = await ask("player", { ...tableAsked(), player: line.player });
    drawTrend(byId("trend"), games);
    drawScores(byId("scores"), games);
    byId("scores-title").textContent = `Scores in ${counted(games.length, "game")}`;
  });
}

async function loadDuel(ask) {
  const versus = [player.player, byId("rival").value];
  byId("duel").textContent = versus[1] && plainNames((await ask("standings", { ...tableAsked(), versus })).notes.join(" "));
}

const refreshRecap = () => (runPicture(), runRecap(loadRecap, refusalIn(byId("recap-note"))));
const refreshStandings = () => runStandings(loadStandings, refusalIn(byId("standings-note")));
export const hasOpenPlayer = () => Boolean(player);

export function showPeople(hasPlayers) {
  about = hasPlayers ? { group: subject().group, day: subject().day } : null;
  byId("recap").hidden = byId("standings").hidden = !about;
  if (!about) return;
  refreshRecap();
  refreshStandings();
}

onChange(() => [runRecap, runPicture, runStandings].forEach((cancel) => cancel()));
onChoice(() => {
  showPeople(false);
  player = null;
  if (location.hash === "#player") location.hash = "#guess";
});
byId("recap-period").addEventListener("change", refreshRecap);
byId("copy-recap").addEventListener("click", () => copy(byId("recap-text"), byId("recap-note")));
byId("draw-recap").addEventListener("click", () => runPicture(loadPicture, refusalIn(byId("recap-note"))));
for (const id of ["period", "golf"]) byId(id).addEventListener("change", refreshStandings);
byId("rival").addEventListener("change", () => runDuel(loadDuel, refusalIn(byId("duel"))));
