// On the pad of a night's table: its progress and the clock, and afterwards where each player goes next.
import { h, show } from "../pad/lib/dom.js";
import { recall } from "../pad/lib/storage.js";
import { gettext } from "../pad/lib/words.js";
import { clockOf, progressOf } from "./words.js";

const ASK_EVERY_MS = 5000;

function words({ seating, next_seats, ...table }) {
  if (next_seats.length) {
    const seat = (each) => h("span", `${each.name} → `, h("b", each.table?.name ?? gettext("Sitting out")));
    return [h("b", gettext("Next tables")), next_seats.map(seat)];
  }
  if (seating.ended_at) return null;
  if (table.finished) return h("b", gettext("This table has finished. Wait for the next seating."));
  const clock = seating.time_up_at && clockOf(seating);
  return [h("b.grow", progressOf(table, seating)), clock && h("span", `${clock.label} · `, h("b", clock.text))];
}

/** The way on, in place of "Same table again": by the table's code if this phone has scanned it, or else as a member. */
function onward(night, table) {
  if (!night.seating.ended_at && !night.next_seats.length) return null;
  const code = recall(`night.table.${night.id}.${night.table.number}`), board = code && recall(`night.board.${code}`);
  if (night.ended_at) return board && h("a", { href: `/night/me/#${board}` }, gettext("Final standings"));
  const href = code ? `/night/table/#${code}` : night.next_session && !table.api.token && `../${night.next_session}/`;
  return href && h("a", { href }, gettext("On to this table's next seating"));
}

/** Calls `onNight` once it knows that the table is at one. Gives a function to call whenever the table changes. A session that is no part of a night is asked about once. */
export function nightStrip(table, before, onNight) {
  const strip = h("p.notice.wrap", { id: "night", style: { margin: "0 14px 6px", "column-gap": "16px" } });
  let night, seen;

  async function ask() {
    if (night === null || document.hidden) return;
    const wasKnown = Boolean(night);
    night = await table.api.get(`${table.path}night/`).then((answer) => answer.at_night, () => night);
    if (!wasKnown && night) onNight();
    draw();
  }

  function draw() {
    if (night && !strip.isConnected) before.before(strip);
    if (!night) return;
    show(strip, words(night), onward(night, table));
    strip.hidden = !strip.hasChildNodes();
  }

  setInterval(draw, 1000);
  setInterval(() => seen && table.admitted && !night?.ended_at && ask(), ASK_EVERY_MS);
  return () => {
    if (table.admitted && seen !== table.session.changed_at) (seen = table.session.changed_at), ask();
  };
}
