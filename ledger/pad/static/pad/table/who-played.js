// Choosing who played a past round, who sat it out, and for a forgotten one, under which rules.
import { openDialog } from "../lib/dialogs.js";
import { h, segments, show } from "../lib/dom.js";
import { equal } from "../lib/equal.js";
import { gettext, listed } from "../lib/words.js";
import { nameOf } from "../parts/player-picker.js";
/** @import { Table } from "./shapes.js" */

/**
 * @typedef {object} Lineup
 * @property {number[]} seats The players' ids.
 * @property {string[]} names
 * @property {number[]} out The seats that sat out, the one chosen longest ago first.
 * @property {any} rules
 */
/** @typedef {{ label: string, lineup: Lineup }} Neighbour */

/** @type {(lineup: Lineup, seat: number, fewest: number) => Lineup} Where the game takes no fewer players, the one who has been out longest comes in. */
export function withSeatToggled(lineup, seat, fewest) {
  const { out, seats } = lineup, next = out.includes(seat) ? out.filter((each) => each !== seat) : [...out, seat];
  return { ...lineup, out: next.slice(Math.max(0, next.length - (seats.length - fewest))) };
}

/** @type {(lineup: Lineup, seat: number, player: number, name: string) => Lineup} Someone who has a seat already changes places. */
export function withPlayer(lineup, seat, player, name) {
  const from = lineup.seats.indexOf(player);
  /** @type {<T>(list: T[], value: T) => T[]} */
  const put = (list, value) => Object.assign([...list], from >= 0 && { [from]: list[seat] }, { [seat]: value });
  return { ...lineup, seats: put(lineup.seats, player), names: put(lineup.names, name) };
}

/** @type {(table: Table, one: any, other: any) => string} The rules of `one` that `other` doesn't share. */
function rulesApart(table, one, other) {
  /** @type {(rule: any) => string} */
  const inWords = ({ name, label, choices }) => {
    const value = choices?.find((/** @type {any} */ choice) => choice.value === one[name])?.label ?? (typeof one[name] === "number" ? one[name] : "");
    return `${label} ${typeof one[name] === "boolean" ? (one[name] ? "✓" : "✗") : value}`.trim();
  };
  return listed(table.game.rule_fields.filter((/** @type {any} */ { name }) => !equal(one[name], other[name])).map(inWords));
}

/**
 * @param {Table} table
 * @param {Lineup} lineup
 * @param {Neighbour[]} neighbours The rounds on either side of a forgotten one, whose players or rules it may take.
 * @param {(lineup: Lineup) => void} choose
 */
export function openWhoPlayed(table, lineup, neighbours, choose) {
  const dialog = openDialog(gettext("Who played?"));
  /** @type {Map<number, string>} */
  const people = new Map(table.columns().map((/** @type {any} */ { player, name }) => [player, name]));
  lineup.seats.forEach((player, seat) => people.set(player, lineup.names[seat]));
  const change = (/** @type {Lineup} */ next) => ((lineup = next), draw());

  /** @type {(seat: number, label: string, among: [number, string][]) => Element} */
  function playerSelect(seat, label, among) {
    const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => change(withPlayer(lineup, seat, Number(target.value), target.selectedOptions[0].text));
    const options = among.map(([player, name]) => h("option", { value: player, selected: player === lineup.seats[seat] }, name));
    return h("select.grow", { "aria-label": label, "data-key": label, onchange }, seat === lineup.seats.length && h("option", { selected: true, disabled: true }, label), options);
  }

  /** @param {string} name @param {number} seat */
  function seatRow(name, seat) {
    const rests = { "aria-pressed": lineup.out.includes(seat), "aria-label": gettext("{name} sits out", { name }), "data-key": `rest-${seat}`, "data-once": true };
    const toggle = h("button.chip.small", { ...rests, onclick: () => change(withSeatToggled(lineup, seat, table.game.min_players)) }, gettext("Sit out"));
    return h("li", h("span.muted.small", seat + 1), playerSelect(seat, gettext("Seat {number}", { number: seat + 1 }), [...people]), lineup.seats.length > table.game.min_players && toggle);
  }

  /** @type {(label: string, part: (lineup: Lineup) => Partial<Lineup>) => unknown} */
  function takeFrom(label, part) {
    if (neighbours.length < 2 || equal(part(neighbours[0].lineup), part(neighbours[1].lineup))) return null;
    const chosen = neighbours.findIndex((each) => equal(part(each.lineup), part(lineup)));
    return [h("h3", label), segments(label, neighbours.map((each, index) => [index, each.label]), chosen, (index) => change({ ...lineup, ...part(neighbours[index].lineup) }))];
  }

  function draw() {
    const most = table.tablesUnder(lineup.rules)?.max_players ?? table.game.max_players, tooMany = lineup.seats.length - lineup.out.length > most;
    const others = [...people].filter(([player]) => !lineup.seats.includes(player)), otherRules = neighbours.find((each) => !equal(each.lineup.rules, lineup.rules));
    show(
      dialog.body,
      takeFrom(gettext("House rules"), ({ rules }) => ({ rules })),
      otherRules && h("p.muted.small", rulesApart(table, lineup.rules, otherRules.lineup.rules)),
      takeFrom(gettext("Players"), ({ seats, names, out }) => ({ seats, names, out })),
      h("ol.list.seating", lineup.names.map(seatRow), others.length > 0 && h("li", playerSelect(lineup.seats.length, gettext("Add someone"), others))),
      h(
        "button.button.primary.big.confirm",
        { "data-key": "done", disabled: tooMany, onclick: () => (dialog.close(), choose(lineup)) },
        tooMany ? gettext("Only {count} can play. Who sat out?", { count: most }) : gettext("Done"),
      ),
    );
  }

  draw();
  // A forgotten round may name only those who have sat at this table.
  if (neighbours.length) return;
  table.knownPlayers().then((/** @type {any[]} */ known) => {
    for (const player of known) if (!people.has(player.id)) people.set(player.id, nameOf(player));
    draw();
  }, () => {});
}
