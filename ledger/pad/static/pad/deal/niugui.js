// Niugui on a phone: the table seen from one's own chair, and the hand below it.
import { card, cards } from "../lib/cards.js";
import { h, score } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/words.js";
import { hand, sameCards } from "./hand.js";

// Play goes anticlockwise, so the next player sits on the right.
const CHAIRS = ["near", "right", "far", "left"];

export const name = () => gettext("Niugui");
export const options = () => null;
export const outcome = (deal) => deal.view.table.outcome_name;

export function move({ cards: played }) {
  return played.length ? cards(played) : pgettext("niugui", "Pass");
}

const placeName = (index) =>
  [pgettext("niugui", "1st"), pgettext("niugui", "2nd"), pgettext("niugui", "3rd"), pgettext("niugui", "4th")][index];

/** One's own side is an outline for as long as the others can't see it. */
function sideBadge(shown, own) {
  const side = own ? own.side : shown, solo = own?.solo;
  const text = solo ? pgettext("niugui", "Solo") : side === "black" ? pgettext("side", "Black") : pgettext("side", "Red");
  return side && h("span.badge.side", { class: shown ? side : "secret" }, text);
}

/** `moment` is the view, or a frame of the replay. */
export function table(deal, moment) {
  const playing = moment.table.cards_left.flatMap((count, seat) => (count === null ? [] : [seat]));
  const first = Math.max(0, playing.indexOf(deal.view.seat));
  const plates = CHAIRS.map((chair, index) => plate(deal, moment, playing[(first + index) % 4], chair));
  return [h("section.felt.round-table", plates, centre(deal, moment)), moment.hands && faceUp(deal, moment, playing)];
}

function plate(deal, { table, waiting, round }, seat, chair) {
  const place = table.finish.indexOf(seat), left = table.cards_left[seat];
  const own = seat === deal.view.seat && deal.view.own;
  const count = h("span.count", { class: left <= 2 && "low", role: "img", "aria-label": gettext("Cards left: {count}", { count: left }) }, card(), left);
  return h(
    ".plate",
    { class: `${chair} ${waiting.includes(seat) ? "turn" : ""}`, "aria-current": waiting.includes(seat) || null },
    h("b.clip", deal.name(seat)),
    h(".marks", place >= 0 ? h("span.badge.gold", placeName(place)) : count, sideBadge(table.sides[seat], own)),
    round ? h("span.bubble", score(round.scores[seat])) : table.passed.includes(seat) && waiting.length > 0 && h("span.bubble", pgettext("niugui", "Pass")),
  );
}

function centre(deal, { table, waiting, step }) {
  const play = table.to_beat;
  if (play) {
    const fresh = step !== deal.shownStep && table.trick.at(-1).cards.length > 0;
    deal.shownStep = step;
    return h(".centre-play", { class: fresh && "fresh" }, cards(play.cards), h("p.clip", `${deal.name(play.seat)} · ${play.name}`));
  }
  const leader = { name: deal.name(waiting[0]) };
  const words = table.opening
    ? gettext("{name} has the ♦4 and leads", leader)
    : table.lead_inherited
      ? gettext("The lead passes to {name} (接风)", leader)
      : gettext("Nobody beat it: {name} leads", leader);
  return h(".centre-play", h("p", words));
}

function faceUp(deal, { hands }, playing) {
  const line = (seat) => h("li", h("b.clip.small", deal.name(seat)), h(".spread", hands[seat].map(card)));
  return h("ul.face-up.panel", playing.map(line));
}

function prompt(deal, plays) {
  const { view } = deal;
  if (!view.hand.length) return gettext("You are out. Waiting for the others.");
  if (view.turn !== view.seat) return gettext("Waiting for {names}", { names: deal.name(view.turn) });
  if (view.table.opening) return gettext("Your lead: it must have the ♦4");
  if (!view.table.to_beat) return gettext("Your lead: play what you like");
  return plays.length ? gettext("Your turn: beat it or pass") : gettext("Nothing in your hand beats it");
}

export function controls(deal) {
  const { view, picked } = deal;
  const mine = view.turn === view.seat, plays = view.legal_plays.filter((play) => play.length);
  const hinted = plays.findIndex((play) => sameCards(play, picked));
  const button = (text, enabled, primary, onclick) =>
    h("button.button.big.grow", { class: primary && "primary", disabled: !enabled, "data-key": text, onclick }, text);
  return [
    h("p.prompt", { class: mine && "mine", role: "status" }, prompt(deal, plays)),
    view.hand.length > 0 && [
      hand(deal, { idle: (code) => mine && !plays.some((play) => play.includes(code)) }),
      h(
        ".row",
        button(pgettext("niugui", "Pass"), view.may_pass, mine && !plays.length, () => deal.act({ cards: [] })),
        button(gettext("Hint"), plays.length, false, () => deal.pick(plays[(hinted + 1) % plays.length])),
        // An illegal pick may be sent too: the referee's answer teaches why it won't do.
        button(pgettext("niugui", "Play"), mine && picked.length, hinted >= 0, () => deal.act({ cards: picked })),
      ),
    ],
  ];
}
