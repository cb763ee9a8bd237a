// The players, drawn round the table as they sit.
import { h, score, widthOf } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
/** @import { SeatLook } from "../forms/shapes.js" */

/** @typedef {{ name: string, total: number | null, place: number }} Seat */

/** @param {Element[]} chairs They run anticlockwise: along the bottom, up the right, back along the top, down the left. */
function sides(chairs) {
  const [one, two, three] = chairs;
  if (chairs.length <= 2) return { bottom: [one], top: [two] };
  if (chairs.length === 3) return { bottom: [one], right: two, left: three };
  const below = Math.floor((chairs.length - 2) / 2);
  return { bottom: chairs.slice(0, below), right: chairs[below], top: chairs.slice(below + 1, -1).reverse(), left: chairs[chairs.length - 1] };
}

/** @param {{ place: number }[]} players While everyone is level there are no places to show. */
export const allLevel = (players) => players.every((player) => player.place === 1);

/** @param {number} place */
export const placeBadge = (place) =>
  h("span.place", { class: place === 1 && "first", role: "img", "aria-label": gettext("Place {place}", { place }) }, place);

/** @type {(seats: Seat[], seat: number, look: SeatLook) => Element} A double tap counts once, or it would answer the next question too. */
function seatButton(seats, seat, { mark, tag, tap, active, dim }) {
  const { name, place, total } = seats[seat];
  const look = [active && "active", dim && "dim"].filter(Boolean).join(" ");
  return h(
    "button.seat",
    { class: look, "data-key": `seat-${seat}`, "data-once": true, "aria-current": active || null, disabled: !tap, onclick: tap },
    h("span.name.clip", { style: widthOf(name) }, name),
    h("span.standing", !allLevel(seats) && placeBadge(place), total !== null && score(total)),
    h("span.mark", mark),
    tag && h("span.tag", tag),
  );
}

/** @type {(table: { seats: Seat[], chairs: number[] }, centre: unknown, look?: (seat: number) => SeatLook) => Element} */
export function ring({ seats, chairs }, centre, look = () => ({})) {
  const { top, left, right, bottom } = sides(chairs.map((seat) => seatButton(seats, seat, look(seat))));
  return h(
    ".ring.felt",
    { class: chairs.length > 6 && "crowded", role: "group", "aria-label": gettext("The table") },
    h(".side.bottom", bottom),
    h(".side.right", right),
    h(".side.top", top),
    h(".side.left", left),
    h(".middle", centre),
  );
}
