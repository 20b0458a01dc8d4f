// A link that carries one day's grids in its fragment, which no server sees. It never carries the word.
import { isAvatar } from "./draw.js";

const START = "#grids?";

/** @param {Morning} morning @param {boolean} withNames */
export function linkTo({ game, day, shares, verdict }, withNames) {
  const fields = new URLSearchParams({ game, ...(day !== null && { day: String(day) }), ...(verdict?.simulated && { simulated: "1" }) });
  for (const { rows, hard, player } of shares) {
    fields.append("g", `${rows.join(".")}${hard ? "-hard" : ""}${withNames && player && !isAvatar(player) ? `_${player}` : ""}`);
  }
  return `${location.origin}${location.pathname}${START}${fields}`;
}

/** The grids of the link in the address, if it is one. @returns {import("./state.js").Example | null} */
export function linked() {
  if (!location.hash.startsWith(START)) return null;
  const fields = new URLSearchParams(location.hash.slice(START.length));
  const records = fields.getAll("g").map((written) => {
    const [, rows = "", hard, player = null] = written.match(/^([^-_]*)(-hard)?(?:_(.*))?$/s) ?? [];
    return JSON.stringify({ day: fields.get("day"), rows: rows.split("."), hard: Boolean(hard), player });
  });
  const about = `${fields.has("simulated") ? "Simulated grids" : "Grids"} from a link. Nothing is stored.`;
  return { about, isLink: true, fields: { text: records.join("\n"), name: "The link", game: fields.get("game") ?? "en" } };
}
