// A refereed round's page, for a player, the scorer or a watcher.
import { attempt, openDialog } from "../lib/dialogs.js";
import { h, icon, show, useClubColours } from "../lib/dom.js";
import { gettext, listed } from "../lib/words.js";
import { clubApi, collectKeptSeat, dropClaim, seatToken, tableAccess, tablePage, unfinishedClaim, where } from "./access.js";
import { abandoned, settled } from "./ending.js";
import { GAMES } from "./games.js";
import { Deal } from "./referee.js";
import { replaying } from "./replay.js";
import { freeSeats, openSeats, seatsPanel } from "./seats.js";

const DOUBLE_TAP_MS = 450;
const main = document.getElementById("main");

const message = (name, text, ...more) => h("section.panel.stack.message", icon(name), h("p", text), more);

function draw(deal) {
  const { view } = deal;
  document.getElementById("seats").hidden = !view || !deal.running;
  if (!view) return show(main, deal.refusal && message("warn", whyNot(deal)));
  const game = GAMES[view.game];
  document.querySelector("h1").textContent = game.name();
  if (main.dataset.phase && main.dataset.phase !== view.phase) ignoreDoubleTap();
  Object.assign(main.dataset, { step: view.step, phase: view.phase });
  useClubColours(view);
  if (deal.replay) return show(main, replaying(deal, game));
  if (view.phase === "abandoned") return show(main, abandoned(deal));
  if (view.round) return show(main, game.table(deal, { ...view, round: view.as_played ?? view.round }), settled(deal, game));
  const seated = view.seat !== null;
  show(main, notices(deal), game.table(deal, view), seated ? h("section.dock", game.controls(deal)) : watching(deal));
}

/** The next phase's buttons come up where the last one's were: a second tap on a bid must not place a bet. */
function ignoreDoubleTap() {
  main.classList.add("turning");
  setTimeout(() => main.classList.remove("turning"), DOUBLE_TAP_MS);
}

function whyNot(deal) {
  if (deal.shutOut) return gettext("This phone no longer holds the seat. Ask the scorer for a new link.");
  return [401, 403].includes(deal.refusal.status) ? gettext("To play, scan your seat's QR code on the scorer's phone.") : deal.refusal.message;
}

function notices(deal) {
  const { view } = deal, free = freeSeats(view);
  const seen = view.seats.flatMap((seat, index) => (seat.seen_by_another ? [deal.name(index)] : []));
  const invite = deal.canScore && view.seat !== null && free.length > 0;
  return [
    !deal.connected && h("p.notice.error", gettext("Reconnecting… Your cards are safe on the server.")),
    view.paused && h("p.notice", gettext("The session is closed, so this round is paused until an admin reopens it.")),
    deal.shutOut && h("p.notice.error", whyNot(deal)),
    seen.length > 0 && h("p.notice", gettext("Opened on more than one device: {names}", { names: listed(seen) })),
    invite &&
      h("button.notice.row", { onclick: () => openSeats(deal) }, icon("qr"), gettext("Not seated yet: {names}", { names: listed(free.map((seat) => deal.name(seat))) })),
  ];
}

function watching(deal) {
  const names = listed(deal.view.waiting.map((seat) => deal.name(seat)));
  const inviting = deal.canScore && freeSeats(deal.view).length > 0 && !deal.view.scorer_may_enter;
  const words = inviting ? gettext("Show each player their own code") : gettext("Waiting for {names}", { names });
  return [h("p.prompt", { class: inviting && "mine" }, words), deal.canScore && seatsPanel(deal)];
}

/** Nothing is claimed until it is asked for, so a link's preview, or a look in the wrong browser, doesn't spend it. */
async function offerSeat(link) {
  const view = await clubApi(link).get(`${where.deal}?public=true`);
  const others = view.seats.filter((seat, index) => seat.playing && index !== view.seat).map((seat) => seat.name);
  return new Promise((resolve) => {
    const panel = h(
      "section.felt.stack.welcome",
      h("p", GAMES[view.game].name()),
      h("h2", view.seats[view.seat].name),
      h("p", gettext("Playing with {names}", { names: listed(others) })),
    );
    const sit = h("button.button.primary.big", { onclick: resolve }, gettext("This is me: take the seat"));
    show(main, panel, sit, h("p.muted.small.centre", gettext("From then on, only this browser can see the seat's cards.")));
  });
}

async function arrive(deal) {
  const link = location.hash.startsWith("#ns_") ? location.hash.slice(1) : unfinishedClaim();
  if (!link) return;
  try {
    if (link !== unfinishedClaim()) await offerSeat(link);
    await deal.sitAt(link);
  } catch (error) {
    if (error.passing) throw error;
    dropClaim();
    if (error.code === "one_seat_each") openDialog(gettext("One phone, one seat"), h("p", error.message));
    // Someone who opens their own link again still has the seat.
    else if (!seatToken()) throw error.status === 401 ? Object.assign(error, { message: gettext("This link has expired or been replaced. Ask the scorer for a new one.") }) : error;
  }
  history.replaceState(null, "", location.pathname);
}

async function start() {
  try {
    const deal = new Deal(await tableAccess());
    if (deal.table) document.getElementById("back").href = tablePage;
    await arrive(deal);
    await collectKeptSeat();
    document.getElementById("seats").onclick = () => openSeats(deal);
    deal.watch(() => draw(deal));
    await deal.listen();
  } catch (error) {
    if (!("status" in error)) throw error;
    show(main, message("warn", error.message, error.passing && h("button.button", { onclick: attempt(start) }, gettext("Try again"))));
  }
}

addEventListener("hashchange", () => location.reload());
start();
