// The colours, and the start.
import { act, inTurn } from "./api.js";
import "./assistant.js";
import "./boards.js";
import "./chooser.js";
import "./dock.js";
import { control } from "./draw.js";
import { takeLeftovers } from "./input.js";
import "./league.js";
import { linked } from "./link.js";
import "./manage.js";
import { refresh, show } from "./morning.js";
import { arrive } from "./place.js";
import "./questions.js";
import "./review.js";
import "./story.js";
import { state, update } from "./state.js";
import { forGood } from "./storage.js";
import { takeToken } from "./transport.js";
import "./verdict.js";

function applyColours() {
  for (const [name, query] of [["dark", "(prefers-color-scheme: dark)"], ["contrast", "(prefers-contrast: more)"]]) {
    control(name).checked = document.documentElement.classList.toggle(name, forGood.get(name) ?? matchMedia(query).matches);
  }
  update({ isContrast: control("contrast").checked });
}

function start() {
  const link = linked();
  // After a reload the link keeps what was added to it.
  const example = !link || link.fields.text === state.example?.fields.text ? state.example : link;
  arrive();
  act(() => show(state.day, { example }));
}

function onReturn() {
  applyColours(); // another tab may have changed them
  // A failure is left for the user's next action to meet, since nobody asked for this.
  if (!document.hidden && state.morning && !state.isBusy) inTurn(refresh).catch(() => {});
}

/** A page that stays in sight overnight gets no other sign of the new day. */
function waitForMidnight() {
  const left = new Date().setHours(24, 0, 1) - Date.now();
  setTimeout(() => (onReturn(), waitForMidnight()), left);
}

takeToken();
start();
if (!linked() && !state.example) takeLeftovers();
waitForMidnight();
applyColours();
for (const name of ["dark", "contrast"]) {
  control(name).addEventListener("change", () => {
    forGood.set(name, document.documentElement.classList.toggle(name, control(name).checked));
    update({ isContrast: control("contrast").checked });
  });
}
addEventListener("popstate", () => (takeToken() || linked() ? start() : arrive()));
addEventListener("pageshow", onReturn);
addEventListener("focus", onReturn);
document.addEventListener("visibilitychange", onReturn);
