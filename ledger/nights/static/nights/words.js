// How a night's pages say who, when and how far.
import { now } from "../pad/lib/api.js";
import { h } from "../pad/lib/dom.js";
import { gettext } from "../pad/lib/words.js";

function duration(seconds) {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.slice(parts[0] ? 0 : 1).map((part, at) => (at ? String(part).padStart(2, "0") : part)).join(":");
}

/** A running seating's clock: the time left, or the time played where it has no limit. */
export function clockOf(seating) {
  if (!seating.time_up_at) {
    const played = Math.max(0, Math.floor((now() - Date.parse(seating.started_at)) / 1000));
    return { label: gettext("Time played"), text: duration(played) };
  }
  const left = Math.ceil((Date.parse(seating.time_up_at) - now()) / 1000);
  if (left > 0) return { label: gettext("Time left"), text: duration(left), urgent: left <= 120 };
  return { label: gettext("Finish the round in hand"), text: gettext("Time is up"), urgent: true };
}

export const nameOf = (player) => h("span.name", player.name, player.label && h("small.muted", ` ${player.label}`));

export function stageOf({ seating, seatings, ended_at, corrected }) {
  if (ended_at) return corrected ? gettext("Corrected result") : gettext("Final standings");
  if (!seating) return gettext("Every seating has been played");
  if (seating.final && seating.tables.length) return seating.state === "running" ? gettext("The final") : gettext("Next: the final");
  const values = { number: seating.number, count: seatings };
  if (seating.state === "running") return gettext("Seating {number} of {count}", values);
  return seating.tables.length ? gettext("Next: seating {number} of {count}", values) : gettext("Checking in");
}

export function progressOf(table, seating) {
  if (table.finished) return gettext("Finished");
  const values = { played: table.rounds, count: seating.rounds };
  return seating.rounds ? gettext("{played} of {count}", values) : gettext("{played} played", values);
}
