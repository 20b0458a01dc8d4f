// The place in the address, so that Back and a reload return to it: the view, the day, the period, its scoring and the player.
import { act } from "./api.js";
import { byId } from "./draw.js";
import { show } from "./morning.js";
import { state, update, watch } from "./state.js";

const VIEWS = ["today", "league", "assistant", "review", "group"];
const DEFAULT_PERIOD = state.period;
const SCROLL_PAUSE_MS = 400; // Safari allows 100 changes of the history in 30 seconds

/** @typedef {Pick<typeof state, "view" | "day" | "period" | "scoring" | "player">} Place */

/** @type {number | null} */
let wantedScroll = null; // the page may be too short for it until its replies have come
let scrollTimer = 0;

/** @param {Place} place */
function addressOf({ view, day, period, scoring, player }) {
  const fields = Object.entries({ day, period: period === DEFAULT_PERIOD ? null : period, scoring: scoring || null, player });
  const query = String(new URLSearchParams(fields.filter(([, value]) => value !== null).map(([name, value]) => [name, String(value)])));
  return `#${view}${query && "?"}${query}`;
}

/** @returns {Place} */
function placeInAddress() {
  const [view, query] = location.hash.slice(1).split("?");
  const fields = new URLSearchParams(query);
  const day = /^\d{1,6}$/.test(fields.get("day") ?? "") ? Number(fields.get("day")) : null;
  const scoring = ["par", "nyt"].find((each) => each === fields.get("scoring")) ?? "";
  return { view: VIEWS.includes(view) ? view : "today", day, period: fields.get("period") ?? DEFAULT_PERIOD, scoring, player: fields.get("player") };
}

const rememberScroll = () => wantedScroll === null && history.replaceState({ scroll: scrollY }, "");
const restoreScroll = () => wantedScroll !== null && scrollTo(0, wantedScroll);

/** Show the place that the address names. */
export function arrive() {
  const [place, before] = [placeInAddress(), { ...state }];
  clearTimeout(scrollTimer);
  wantedScroll = history.state?.scroll ?? null;
  update({ ...place, notes: place.view === before.view && place.day === before.day ? state.notes : [] });
  if (place.day !== before.day && state.morning) act(() => show(place.day));
  restoreScroll();
}

/** @param {Partial<Place>} changes */
export function go(changes) {
  const place = { ...state, ...changes };
  const isNewScreen = place.view !== state.view || place.player !== state.player;
  if (addressOf(place) === addressOf(state)) return;
  rememberScroll();
  history.pushState({ scroll: isNewScreen ? 0 : scrollY }, "", addressOf(place));
  arrive();
}

function drawView() {
  const view = state.view === "league" && state.player !== null ? "player" : state.view;
  for (const each of [...VIEWS, "player"]) byId(`${each}-view`).hidden = each !== view;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.getAttribute("href") === `#${state.view}` ? "page" : null;
  document.body.dataset.view = view;
}

watch(() => [state.view, state.player], drawView);
// A link that was closed must not come back with a reload.
watch(() => [state.example], () => state.version && !state.example && history.replaceState(history.state, "", addressOf(state)));
watch(() => [state.day, state.player], () => addressOf(state) === addressOf(placeInAddress()) || history.replaceState(history.state, "", addressOf(state)));
for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a[href^='#']"))) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    go({ view: link.hash.slice(1), player: null });
  });
}
history.scrollRestoration = "manual";
new ResizeObserver(restoreScroll).observe(document.body);
for (const type of ["pointerdown", "wheel", "keydown"]) addEventListener(type, () => (wantedScroll = null), { passive: true });
addEventListener("scroll", () => {
  clearTimeout(scrollTimer);
  scrollTimer = setTimeout(rememberScroll, SCROLL_PAUSE_MS);
});
