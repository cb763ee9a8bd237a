// What follows the last move.
import { attempt } from "../lib/dialogs.js";
import { h, icon, score } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { dealingOff } from "../table/access.js";
import { dealPage, tablePage, where } from "./access.js";
import { startReplay } from "./replay.js";

export function settled(deal, game) {
  const { ordinal, seats, as_played: asPlayed } = deal.view;
  const total = (seat, index) => h("li", h("span.clip.muted.small", deal.name(index)), score(seat.total));
  const note = ordinal ? gettext("Recorded as round {number}", { number: ordinal }) : gettext("This round has since been voided");
  return [
    h(
      "section.panel.stack.result",
      h("header", h("h2", game.outcome(deal)), h("p.muted.small", note)),
      ordinal && asPlayed && h("p.notice", gettext("This round has since been corrected. Above is how it was played; the totals count the correction.")),
      h(".totals", h("h3", gettext("Session totals")), h("ul", seats.map(total))),
    ),
    onwards(deal, h("button.button.big.grow", { onclick: attempt(() => startReplay(deal)) }, gettext("Replay"))),
  ];
}

export function abandoned(deal) {
  return [h("section.panel.stack.message", icon("flag"), h("p", gettext("This round was abandoned. Nobody scores."))), onwards(deal)];
}

function onwards(deal, replay) {
  const { next_deal: next, seats, seat } = deal.view;
  const again = next
    ? h("a.button.big.primary.grow", { href: dealPage(next) }, gettext("Next deal"))
    : deal.canScore && !dealingOff && h("button.button.big.primary.grow", { onclick: attempt(() => dealAgain(deal)) }, gettext("Deal again"));
  const keeps = !again && !dealingOff && seats[seat]?.status === "claimed";
  return h("section.dock", keeps && h("p.prompt.small", gettext("Stay on this page for the next deal")), h(".row", replay, again));
}

async function dealAgain(deal) {
  const { seats, table } = deal.view;
  // Where someone sat out, the table has to say who does so next.
  if (seats.some((seat) => !seat.playing)) return location.assign(`${tablePage}deals/`);
  await startDeal(deal.table.api, table.real_cards ? { real_cards: true } : {});
}

/** Everyone keeps the seat that they claimed. If another phone dealt first, that deal is joined. */
export async function startDeal(api, options) {
  const started = await api.post(`${where.session}deals/`, { ...options, keep_seats: true }).catch((error) => {
    if (error.code !== "deal_running") throw error;
    return { id: error.deal };
  });
  location.assign(dealPage(started.id));
}
