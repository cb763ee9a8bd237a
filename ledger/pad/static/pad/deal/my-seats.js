// On Home: the way back to each seat that this phone holds in a refereed round.
import { Api } from "../lib/api.js";
import { h, icon, show } from "../lib/dom.js";
import { keysUnder, recall } from "../lib/storage.js";
import { gettext } from "../lib/words.js";

/** Between two deals the table is still playing, and the last deal's page follows it to the next. */
const BETWEEN_DEALS_MS = 30 * 60 * 1000;

/** @typedef {{ token: string, deal: number, table: string }} HeldSeat */

/** @returns {HeldSeat[]} The latest at each table. */
function heldSeats() {
  /** @type {HeldSeat[]} */
  const seats = keysUnder("seat.").map(recall).filter((seat) => seat?.token);
  return [...new Map(seats.sort((one, other) => one.deal - other.deal).map((seat) => [seat.table, seat])).values()];
}

/** @param {HeldSeat} seat */
async function linkTo({ token, deal, table }) {
  const api = new Api(`clubs/${table.split("/")[2]}/`);
  const view = await Object.assign(api, { token }).get(`deals/${deal}/?public=true`).catch(() => null);
  if (!view || (view.ended_at && !view.next_deal && Date.now() - Date.parse(view.ended_at) > BETWEEN_DEALS_MS)) return null;
  const words = gettext("Back to my seat: {name}", { name: view.seats[view.seat].name });
  return h("a.button.primary.big", { href: `${table}deals/${deal}/` }, icon("cards"), h("span.clip", words));
}

async function draw() {
  const place = document.getElementById("my-seats");
  if (!place) return;
  show(place, await Promise.all(heldSeats().map(linkTo)));
  place.hidden = !place.firstChild;
}

addEventListener("pageshow", ({ persisted }) => persisted && draw());
draw();
