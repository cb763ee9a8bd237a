// Who holds each seat, and the scorer's tools: links, moves for the absent, and abandoning the round.
import { attempt, confirmed, openDialog, toast } from "../lib/dialogs.js";
import { h, icon, show } from "../lib/dom.js";
import { gettext, pgettext, signed } from "../lib/words.js";
import { where } from "./access.js";
import { GAMES } from "./games.js";

export const freeSeats = (view) => view.seats.flatMap((seat, index) => (seat.status === "free" ? [index] : []));

/** A dialog that follows the deal, and closes when `wanted` turns false. */
function liveDialog(deal, title, content, wanted) {
  const dialog = openDialog(title);
  const draw = () => (deal.view && deal.running && wanted() ? show(dialog.body, content(dialog)) : dialog.close());
  dialog.addEventListener("close", deal.watch(draw));
  draw();
}

export function openSeats(deal) {
  const inviting = freeSeats(deal.view).length > 0;
  liveDialog(deal, gettext("Seats"), () => seatsPanel(deal), () => !inviting || freeSeats(deal.view).length > 0);
}

export function seatsPanel(deal) {
  const rows = deal.view.seats.map((seat, index) => seat.playing && row(deal, seat, index));
  const abandon = h("button.button.quiet.danger", { onclick: attempt(() => abandonRound(deal)) }, gettext("Abandon this round"));
  return [h("ul.list.seat-list", rows), deal.canScore && abandon];
}

function row(deal, { status, total }, seat) {
  const words = { free: gettext("Not seated"), opened: gettext("Link opened"), claimed: gettext("Seated") }[status];
  const state = seat === deal.view.seat ? gettext("This phone") : words;
  const standing = gettext("Total {total}", { total: signed(total) });
  return h("li", { "data-seat": seat }, h(".grow", h(".clip", h("b", deal.name(seat))), h(".muted.small.clip", `${state} · ${standing}`)), deal.canScore && tools(deal, status, seat));
}

function tools(deal, status, seat) {
  const { view } = deal, due = view.waiting.includes(seat);
  const button = (text, work, look) => h("button.button.compact", { class: look, "data-key": `${seat}:${text}`, onclick: attempt(work) }, text);
  const code = h("button.button.compact", { class: status === "free" && !view.scorer_may_enter && "primary", "aria-label": gettext("Link for {name}", { name: deal.name(seat) }), onclick: attempt(() => invite(deal, seat)) }, icon("qr"));
  if (seat === view.seat) return null;
  if (!view.scorer_may_enter) return [due && button(gettext("Move for them"), () => moveFor(deal, seat)), code];
  return [due ? button(pgettext("a move", "Enter"), () => enterFor(deal, seat), "primary") : view.phase === "showdown" && button(pgettext("a move", "Change"), () => enterFor(deal, seat)), code];
}

async function moveFor(deal, seat) {
  const { step } = deal.view;
  const text = gettext("The referee makes the mildest move: a pass or the lowest card, no bid, a bet of 1, or the best arrangement.");
  if (await confirmed(gettext("Move for {name}?", { name: deal.name(seat) }), text, gettext("Make the move"))) await deal.direct("default-move", { seat, step });
}

function enterFor(deal, seat) {
  const { phase, game } = deal.view;
  const content = (dialog) => GAMES[game].entry(deal, seat, async (action) => (await deal.act(action, seat)) && (dialog.close(), true));
  liveDialog(deal, deal.name(seat), content, () => deal.view.phase === phase);
}

async function abandonRound(deal) {
  const text = gettext("Nobody scores, and the hands are not shown.");
  if (await confirmed(gettext("Abandon this round?"), text, gettext("Abandon"))) await deal.direct("abandon");
}

async function invite(deal, seat) {
  const name = deal.name(seat);
  if (deal.view.seats[seat].status !== "free") {
    const text = gettext("The phone that holds this seat is shut out, and the whole table is told that the seat has changed hands.");
    if (!(await confirmed(gettext("Move {name} to another phone?", { name }), text, gettext("Make a new link")))) return;
    if (!(await deal.direct(`seats/${seat}/reset`))) return;
  }
  const link = await deal.table.api.get(`${where.deal}seats/${seat}/link/`);
  const address = h("input", { readonly: true, value: link.url, "aria-label": gettext("Link for {name}", { name }), onfocus: () => address.select() });
  // Over plain HTTP there is no navigator.clipboard.
  const copy = () => (address.select(), document.execCommand("copy") && toast(gettext("Copied")));
  const content = [
    h("img.seat-code", { src: `data:image/svg+xml,${encodeURIComponent(link.qr)}`, alt: gettext("Link for {name}", { name }) }),
    h("p.centre", gettext("For {name} alone to scan. It works once.", { name })),
    h(".row", address, h("button.button.compact", { onclick: copy }, gettext("Copy"))),
    deal.view.seat === null && h("button.button", { onclick: attempt(() => deal.sitAt(link.token)) }, gettext("This is me: play on this phone")),
  ];
  liveDialog(deal, name, () => content, () => deal.view.seats[seat].status === "free");
}
