// The views, the colours, and the start.
import { refreshAdvice } from "./assistant.js";
import { loadChoices } from "./choice.js";
import { byId } from "./draw.js";
import "./guess.js";
import { refreshManaged } from "./manage.js";
import { hasOpenPlayer } from "./people.js";
import { offerPlayers } from "./review.js";
import { forGood } from "./storage.js";
import { changed } from "./subject.js";
import { takeToken } from "./transport.js";

function showView() {
  const links = [...document.querySelectorAll("nav a")];
  const view = (links.find(({ hash }) => hash === location.hash) ?? links[0]).hash.slice(1);
  const isPlayer = location.hash === "#player" && hasOpenPlayer();
  byId("player-view").hidden = !isPlayer;
  for (const link of links) {
    const current = link.hash === `#${view}`;
    link.ariaCurrent = current ? "page" : null;
    byId(`${link.hash.slice(1)}-view`).hidden = !current || isPlayer;
  }
  if (view === "assistant") refreshAdvice();
  if (view === "review") offerPlayers();
  if (view === "manage") refreshManaged();
}

function offerColours(name, query) {
  const box = byId(name);
  const apply = (isOn) => (box.checked = document.documentElement.classList.toggle(name, isOn));
  const restore = () => apply(forGood.get(name) ?? matchMedia(query).matches);
  box.addEventListener("change", () => forGood.set(name, apply(box.checked)));
  addEventListener("pageshow", restore); // another tab may have changed it while we were away
  restore();
}

offerColours("dark", "(prefers-color-scheme: dark)");
offerColours("contrast", "(prefers-contrast: more)");
addEventListener("hashchange", () => {
  if (takeToken()) loadChoices();
  showView();
});
takeToken();
loadChoices();
changed();
showView();
