// Niugui by its result. The session's tables say when a round is decided, and what it is worth.
import { card } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { gettext, listed } from "../lib/words.js";
/** @import { Answers, Form, GameParts } from "./shapes.js" */

// The answers: the seats that held `spade2` and `spade3`, and those in `finish` in the order of going out.

/** @type {(answers: Answers, tables: any) => { outcome?: any, finish: number[] }} The outcome, and the places that it took to decide it. */
function ending({ spade2, spade3, finish }, tables) {
  const order = finish.map((/** @type {number} */ seat) => (seat === spade2 || seat === spade3 ? "B" : "R")).join("");
  const endings = spade2 === null || spade3 === null ? {} : tables.endings[spade2 === spade3 ? "solo" : "pair"];
  const decisive = Object.keys(endings).find((start) => order.startsWith(start));
  const outcome = decisive && tables.outcomes.find((/** @type {any} */ each) => each.outcome === endings[decisive]);
  return { outcome, finish: finish.slice(0, decisive?.length) };
}

/** @type {(answers: Answers, seat: number) => Answers | null} The changes made by a tap on a seat. Null if it can't be the answer. */
export function tapped({ spade2, spade3, finish }, seat) {
  if (spade2 === null) return { spade2: seat };
  if (spade3 === null) return { spade3: seat };
  return finish.includes(seat) ? null : { finish: [...finish, seat] };
}

/** @param {Answers} answers */
function question({ spade2, spade3, finish }) {
  if (spade2 === null) return { prompt: gettext("Who held ♠2?"), centre: card("2S") };
  if (spade3 === null) return { prompt: gettext("Who held ♠3?"), centre: card("3S") };
  return { prompt: [gettext("Who went out first?"), gettext("Who went out second?"), gettext("Who went out third?")][finish.length] };
}

/** @type {Form} */
const byResult = {
  key: "result",
  label: () => gettext("Result"),
  reads: (round) => !round.entered.scores,
  start: (_setting, round) => ({ spade2: round?.entered.spade_2 ?? null, spade3: round?.entered.spade_3 ?? null, finish: round?.entered.finish ?? [] }),

  handOver({ spade2, spade3, finish }, _setting, from, to) {
    const heir = (/** @type {number} */ seat) => (seat === from ? (to ?? null) : seat);
    return { spade2: heir(spade2), spade3: heir(spade3), finish: to === undefined ? [] : finish.map(heir) };
  },

  result(answers, { seats, playing, tables }) {
    const { spade2, spade3 } = answers, { outcome, finish } = ending(answers, tables);
    if (!outcome) return null;
    const scores = seats.map((_player, seat) => (playing.includes(seat) ? outcome[seat === spade2 || seat === spade3 ? "black" : "red"] : null));
    return { entered: { spade_2: spade2, spade_3: spade3, finish }, scores, title: outcome.name };
  },

  view(answers, { tables }, set) {
    const { spade2, spade3 } = answers, { outcome, finish } = ending(answers, tables);
    const seat = (/** @type {number} */ index) => {
      const changes = outcome ? null : tapped(answers, index);
      return {
        tag: (index === spade2 || index === spade3) && h("span.cards", index === spade2 && card("2S"), index === spade3 && card("3S")),
        mark: finish.includes(index) && h("span.badge.gold", tables.places[finish.indexOf(index)]),
        tap: changes && (() => set(changes)),
      };
    };
    return { ...(outcome ? { prompt: outcome.name } : question(answers)), seat };
  },

  mending({ spade2, spade3, finish }, set) {
    /** @type {(face: string, label: string, answered: boolean, changes: Answers) => Element} */
    const key = (face, label, answered, changes) => h("button.key", { "aria-label": label, disabled: !answered, onclick: () => set(changes) }, face);
    return h(
      ".multipliers",
      h("span.muted.small", gettext("Change")),
      key("♠\ufe0e2", gettext("Change who held ♠2"), spade2 !== null, { spade2: null }),
      key("♠\ufe0e3", gettext("Change who held ♠3"), spade3 !== null, { spade3: null }),
      key(gettext("Order"), gettext("Change the order of going out"), finish.length > 0, { finish: [] }),
    );
  },

  inWords({ entered: { spade_2: two, spade_3: three, finish } }, names) {
    const order = finish && listed(finish.map((/** @type {number} */ seat) => names[seat]));
    return order && two != null ? gettext("♠2 {two}, ♠3 {three}. Went out: {order}", { two: names[two], three: names[three], order }) : null;
  },
};

/** @type {GameParts} */
export const niugui = {
  refereed: true,
  forms: [byResult],
  titleOf: (round, tables) => tables.outcomes.find((/** @type {any} */ each) => each.outcome === round.outcome)?.name,
};
