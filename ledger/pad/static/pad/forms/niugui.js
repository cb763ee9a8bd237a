// Niugui by its result. The session's tables say when a round is decided, and what it is worth.
import { card } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { gettext } from "../lib/words.js";

function outcomeOf({ spade2, spade3, finish }, tables) {
  const order = finish.map((seat) => (seat === spade2 || seat === spade3 ? "B" : "R")).join("");
  const key = tables.endings[spade2 === spade3 ? "solo" : "pair"][order];
  return tables.outcomes.find((each) => each.outcome === key);
}

function question({ spade2, spade3, finish }) {
  if (spade2 === null) return { prompt: gettext("Who held ♠2?"), centre: card("2S"), answer: (seat) => ({ spade2: seat }) };
  if (spade3 === null) return { prompt: gettext("Who held ♠3?"), centre: card("3S"), answer: (seat) => ({ spade3: seat }) };
  const prompts = [gettext("Who went out first?"), gettext("Who went out second?"), gettext("Who went out third?")];
  return { prompt: prompts[finish.length], answer: (seat) => ({ finish: [...finish, seat] }) };
}

function view(state, { seats, playing, tables }, set) {
  const { spade2, spade3, finish } = state;
  const outcome = outcomeOf(state, tables);
  const asked = outcome ? { prompt: outcome.name } : question(state);
  const seat = (index) => ({
    tag: (index === spade2 || index === spade3) && h("span.cards", index === spade2 && card("2S"), index === spade3 && card("3S")),
    mark: finish.includes(index) && h("span.badge.gold", tables.places[finish.indexOf(index)]),
    tap: asked.answer && !finish.includes(index) ? () => set(asked.answer(index)) : null,
  });
  const scoreOf = (index) => (index === spade2 || index === spade3 ? outcome.black : outcome.red);
  const result = outcome && {
    entered: { spade_2: spade2, spade_3: spade3, finish },
    scores: seats.map((_player, index) => (playing.includes(index) ? scoreOf(index) : null)),
    title: outcome.name,
  };
  return { ...asked, seat, result };
}

export const niugui = {
  refereed: true,
  forms: [
    {
      key: "result",
      label: () => gettext("Result"),
      reads: (round) => !round.entered.scores,
      start: () => ({ spade2: null, spade3: null, finish: [] }),
      view,
    },
  ],
  titleOf: (round, tables) => tables.outcomes.find((each) => each.outcome === round.outcome)?.name,
  tablesUnder: (tables) => tables,
};
