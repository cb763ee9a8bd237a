// Niuniu, by the types called at the table or by the cards.
import { h } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/words.js";
import { cardPicker, handSlots } from "../parts/picker.js";
import { askBank, firstBank, largestBet, multipliers } from "./niuniu-bank.js";
import { calledScores, contenders, dueAfter, tiesWithBanker, typeIn } from "./niuniu-calls.js";

const HAND = 5;

const withAt = (list, index, value) => list.map((old, at) => (at === index ? value : old));
const bankTitle = (name, bid) => (bid > 1 ? gettext("{name} banks ×{bid}", { name, bid }) : gettext("{name} banks", { name }));

function start(setting, round) {
  const each = (value) => setting.seats.map((_player, seat) => value(setting.playing.includes(seat) ? round?.entered.seats?.[seat] : null, seat));
  const bank = firstBank(setting, round);
  return {
    ...bank,
    tied: [],
    // The pad doesn't ask for losing bids, but a round that has them keeps them for as long as its bank stays.
    bids: each((given) => (bank.banker === round?.facts.banker ? given?.bid : undefined)),
    bets: each((given, seat) => (given ? given.bet : setting.bets[seat]) ?? 1),
    types: each((given, seat) => (given && round.facts.types?.[seat]) ?? null),
    hands: each((given) => given?.cards ?? []),
    beats: each((given) => given?.beats_banker),
    best: round?.entered.best,
    cursor: null,
  };
}

/** One tap's worth of the form: the state and setting, and what follows from them. */
class Step {
  constructor(state, setting, set) {
    Object.assign(this, { state, setting, set, tables: setting.tables });
    const from = Math.max(0, setting.chairs.indexOf(state.banker));
    this.order = [...setting.chairs.slice(from), ...setting.chairs.slice(0, from)];
  }

  name(seat) {
    return this.setting.seats[seat].name;
  }

  betOf(seat) {
    return Math.min(this.state.bets[seat], largestBet(this.setting, seat, this.state.bid ?? 1));
  }

  tag(seat) {
    const { banker, bid } = this.state;
    if (seat === banker) return h("span.badge.gold", pgettext("short", "Bank"), bid > 1 && ` ×${bid}`);
    return banker !== undefined && h("span.badge", `×${this.betOf(seat)}`);
  }

  /** Any seat can be tapped to go back to it. */
  seats(current, markOf) {
    return (seat) => ({ tag: this.tag(seat), mark: markOf(seat), active: seat === current, tap: () => this.set({ cursor: seat }) });
  }

  stake(seat) {
    const { state, set } = this;
    if (seat !== state.banker) {
      const choose = (bet) => set({ bets: withAt(state.bets, seat, bet), cursor: this.isDone(seat) ? null : seat });
      return multipliers(gettext("Bet"), largestBet(this.setting, seat, state.bid), this.betOf(seat), choose);
    }
    const { bid } = firstBank(this.setting);
    const change = () => set({ banker: undefined, bid, bids: [], beats: state.beats.map(() => undefined), best: undefined, cursor: null });
    const button = h("button.button.compact", { onclick: change }, gettext("Change"));
    return h(".multipliers", h("span.grow.clip.muted", bankTitle(this.name(seat), state.bid)), button);
  }

  result(handOf, best) {
    const { state: { banker, bid, bids, tied }, setting, tables } = this;
    const seatOf = (seat) => ({
      ...(bids[seat] && { bid: bids[seat] }),
      ...(tables.banker === "bid" && (seat === banker || tied.includes(seat)) && { bid }),
      ...(seat !== banker && { bet: this.betOf(seat) }),
      ...handOf(seat),
    });
    const seats = setting.seats.map((_player, seat) => (setting.playing.includes(seat) ? seatOf(seat) : null));
    return {
      entered: { seats, ...(banker !== null && { banker }), ...(best !== undefined && { best }) },
      title: banker === null ? gettext("Best hand wins") : bankTitle(this.name(banker), bid),
      due: dueAfter(banker, best, setting),
      ask: tables.stack !== null,
    };
  }

  view(report) {
    const asked = askBank(this.state, this.setting, this.set);
    if (!asked) return this.hands(this.state.cursor ?? this.order.find((seat) => !this.isDone(seat)), report);
    return { ...asked, seat: (seat) => ({ tag: this.tag(seat), ...asked.seat(seat) }) };
  }
}

class ByType extends Step {
  isDone(seat) {
    return Boolean(this.state.types[seat]);
  }

  typeName(seat) {
    return typeIn(this.tables, this.state.types[seat])?.name;
  }

  typeKeys(seat) {
    const { types, beats, banker } = this.state;
    const asked = beats.map((old, at) => (at === seat || seat === banker ? undefined : old));
    const call = (type) => this.set({ types: withAt(types, seat, type), beats: asked, best: undefined, cursor: null });
    const key = ({ type, name, special }) =>
      h("button.key", { class: special && "special", "aria-pressed": type === types[seat], "data-key": type, "data-once": true, onclick: () => call(type) }, name);
    return h(".types", { role: "group", "aria-label": gettext("Hand types") }, [...this.tables.types].reverse().map(key));
  }

  whoWon(seats, choose) {
    const button = (seat) => h("button.button.big", { onclick: () => choose(seat) }, h("span.clip", this.name(seat)), this.tag(seat));
    return {
      prompt: gettext("Tied on {type}. Who won?", { type: this.typeName(seats[0]) }),
      seat: (seat) => {
        const tied = seats.includes(seat);
        return { tag: this.tag(seat), mark: this.typeName(seat), active: tied, dim: !tied, tap: tied ? () => choose(seat) : null };
      },
      controls: h(".duel", { role: "group", "aria-label": gettext("Who won?") }, seats.map(button)),
    };
  }

  hands(current) {
    const { state, set, setting } = this;
    const tied = this.order.find((seat) => tiesWithBanker(state, this.tables, seat) && state.beats[seat] == null);
    if (tied !== undefined) return this.whoWon([tied, state.banker], (winner) => set({ beats: withAt(state.beats, tied, winner === tied) }));
    const seat = this.seats(current, (each) => this.typeName(each));
    if (current !== undefined) {
      return { prompt: gettext("What has {name} got?", { name: this.name(current) }), seat, controls: [this.stake(current), this.typeKeys(current)] };
    }
    const top = contenders(state, setting);
    if (top.length > 1 && !top.includes(state.best)) return this.whoWon(top, (best) => set({ best }));
    const best = top.length > 1 ? state.best : top[0];
    const called = (each) => ({ type: state.types[each], ...(tiesWithBanker(state, this.tables, each) && { beats_banker: state.beats[each] }) });
    const result = { ...this.result(called, best), scores: calledScores(state, setting, (each) => this.betOf(each), best) };
    return { prompt: result.title, seat, result };
  }
}

class ByCards extends Step {
  isDone(seat) {
    return this.state.hands[seat].length === HAND;
  }

  hands(current, report) {
    const { hands } = this.state;
    const pips = (seat) => h("span.pips", { "aria-label": `${hands[seat].length}/${HAND}`, role: "img" }, "●".repeat(hands[seat].length));
    const seat = this.seats(current, (each) => report?.hands[each].name ?? (hands[each].length > 0 && pips(each)));
    if (current === undefined) {
      const result = { ...this.result((each) => ({ cards: hands[each] })), scores: null, ask: true };
      return { prompt: result.title, seat, result };
    }
    const hold = (cards) => this.set({ hands: withAt(hands, current, cards), cursor: cards.length === HAND ? null : current });
    const [deck, camera] = cardPicker({ held: hands[current], used: hands.flat(), most: HAND, jokers: this.tables.jokers, faces: this.tables.faces, hold });
    const done = this.isDone(current) && h("button.button", { onclick: () => hold(hands[current]) }, gettext("Done"));
    return { prompt: this.name(current), centre: handSlots(hands[current], HAND), seat, controls: [h(".row", h(".grow", this.stake(current)), camera), deck, done] };
  }
}

const shownInFull = (round) => round.entered.seats?.every((seat) => !seat || seat.cards);

function form(key, label, Kind, reads) {
  return { key, label, reads, start, view: (state, setting, set, report) => new Kind(state, setting, set).view(report) };
}

export const niuniu = {
  refereed: true,
  forms: [
    form("types", () => gettext("Types"), ByType, (round) => round.entered.seats && !shownInFull(round)),
    form("cards", () => gettext("Cards"), ByCards, shownInFull),
  ],
  titleOf: ({ facts, players }, _tables, nameOf) =>
    facts.banker === null ? gettext("Best hand wins") : bankTitle(nameOf(players[facts.banker]), facts.bid),
  /** An old round is corrected under its own rules. */
  tablesUnder(tables, rules, game) {
    const specials = rules.specials.filter((type) => rules.faces !== false || !type.endsWith("_faces"));
    const inPlay = [...specials, ...game.hand_types.filter((each) => !each.special).map((each) => each.type)];
    const types = inPlay.map((type) => ({ ...game.hand_types.find((each) => each.type === type), multiplier: rules.multipliers[type] }));
    const { base, banker, jokers, faces, type_ties, bank_from = "niu_niu" } = rules;
    // If that type isn't in play, this may ask for a best hand that the server doesn't need, which does no harm.
    const types_taking_bank = inPlay.slice(0, inPlay.indexOf(inPlay.includes(bank_from) ? bank_from : "niu_niu") + 1);
    return { ...tables, types, base, banker, jokers, faces, type_ties, types_taking_bank, bid: { max: rules.max_bid }, bet: { max: rules.max_bet } };
  },
};
