// The two views, and the colours.
import { refreshAdvice } from "./assistant.js";
import { byId } from "./draw.js";
import "./guess.js";

function showView() {
  const view = location.hash === "#assistant" ? "assistant" : "guess";
  for (const link of document.querySelectorAll("nav a")) {
    const current = link.hash === `#${view}`;
    link.ariaCurrent = current ? "page" : null;
    byId(`${link.hash.slice(1)}-view`).hidden = !current;
  }
  if (view === "assistant") refreshAdvice();
}

function offerColours(name, query) {
  const box = byId(name);
  const apply = () => document.documentElement.classList.toggle(name, box.checked);
  box.checked = matchMedia(query).matches;
  box.addEventListener("change", apply);
  try {
    box.checked = JSON.parse(localStorage.getItem(name)) ?? box.checked;
    box.addEventListener("change", () => localStorage.setItem(name, box.checked));
  } catch {
    // Storage is switched off, so the choice lasts for this visit.
  }
  apply();
}

offerColours("dark", "(prefers-color-scheme: dark)");
offerColours("contrast", "(prefers-contrast: more)");
addEventListener("hashchange", showView);
showView();
