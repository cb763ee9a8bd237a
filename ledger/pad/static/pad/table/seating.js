// Who plays the next round, and in which chair.
import { recall, remember } from "../lib/storage.js";

const ascending = (seats) => [...seats].sort((one, other) => one - other);

/** `seats` by seat, and which of them play and which sit out. Those with nothing left sit out, then the last seats. */
export function seatingOf(table) {
  const columns = table.columns(), chosen = table.session.sitting_out;
  // No more than a seat shows, so that the table isn't redrawn under a finger when a round arrives as expected.
  const shown = ({ player, name, total, place, holding }) => ({ player, name, total, place, holding });
  const seats = table.session.players.map((id) => shown(columns.find((column) => column.player === id)));
  const able = [...seats.keys()].filter((seat) => seats[seat].holding === null || seats[seat].holding > 0);
  const playing = able.filter((seat) => !chosen.includes(seat)).slice(0, table.session.tables.max_players ?? table.game.max_players);
  return { seats, able, playing, sittingOut: [...seats.keys()].filter((seat) => !playing.includes(seat)) };
}

/** The seats that rest after the next rotation: the ones that follow those resting now. */
export function nextToRest({ able, playing }) {
  const resting = able.filter((seat) => !playing.includes(seat));
  return ascending(resting.map((seat) => able[(able.indexOf(seat) + resting.length) % able.length]));
}

export function rotate(table) {
  const { players } = table.session;
  table.rest(nextToRest(seatingOf(table)).map((seat) => players[seat])).catch((problem) => table.warn(problem.message));
}

const turned = (seats, steps) => [...seats.slice(steps), ...seats.slice(0, steps)];

/** The playing seats, anticlockwise from the bottom, turned so that as many players as can keep their chairs. */
export function chairsFor(table, { seats, playing }) {
  const before = table.idsNow(recall(`chairs.${table.place}`) ?? []);
  const staying = (order) => order.filter((seat, chair) => seats[seat].player === before[chair]).length;
  const orders = playing.map((_seat, steps) => turned(playing, steps));
  return orders.reduce((best, order) => (staying(order) > staying(best) ? order : best), playing);
}

export function takeChairs(table, seating) {
  const chairs = chairsFor(table, seating);
  remember(`chairs.${table.place}`, chairs.map((seat) => seating.seats[seat].player));
  return chairs;
}

export function turnTable(table) {
  remember(`chairs.${table.place}`, turned(recall(`chairs.${table.place}`) ?? [], 1));
  table.changed();
}
