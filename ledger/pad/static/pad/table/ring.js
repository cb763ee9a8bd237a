// The players, drawn round the table as they sit.
import { h, score } from "../lib/dom.js";
import { gettext } from "../lib/words.js";

/** Chairs run anticlockwise: along the bottom, up the right, back along the top, down the left. */
function sides(chairs) {
  const [one, two, three] = chairs;
  if (chairs.length <= 2) return { bottom: [one], top: [two] };
  if (chairs.length === 3) return { bottom: [one], right: two, left: three };
  const below = Math.floor((chairs.length - 2) / 2);
  return { bottom: chairs.slice(0, below), right: chairs[below], top: chairs.slice(below + 1, -1).reverse(), left: chairs.at(-1) };
}

/** While everyone is level there are no places to show. */
export const allLevel = (players) => players.every((player) => player.place === 1);

export const placeBadge = (place) =>
  h("span.place", { class: place === 1 && "first", role: "img", "aria-label": gettext("Place {place}", { place }) }, place);

function seatButton(seats, seat, { mark, tag, tap, active, dim } = {}) {
  const player = seats[seat];
  const look = [active && "active", dim && "dim"].filter(Boolean).join(" ");
  return h(
    "button.seat",
    { class: look, "data-key": `seat-${seat}`, "aria-current": active || null, disabled: !tap, onclick: tap },
    h("span.name.clip", player.name),
    h("span.standing", !allLevel(seats) && placeBadge(player.place), score(player.total)),
    h("span.mark", mark),
    tag && h("span.tag", tag),
  );
}

/** `look(seat)` gives that seat's mark, corner tag, tap handler and state. */
export function ring({ seats, chairs }, centre, look = () => {}) {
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
