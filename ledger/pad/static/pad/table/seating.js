// Who plays the next round, and in which chair. A rotation is made on the phone first, so that it works offline.
import { forget, recall, remember } from "../lib/storage.js";

const ascending = (seats) => [...seats].sort((one, other) => one - other);

function chosenToRest({ place, session }) {
  const rotation = recall(`resting.${place}`);
  return rotation?.setup === session.setup ? rotation.seats : session.sitting_out;
}

/** `seats` by seat, and which of them play and which sit out. Those with nothing left sit out, then the last seats. */
export function seatingOf(table) {
  const columns = table.columns(), chosen = chosenToRest(table);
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
  remember(`resting.${table.place}`, { setup: table.session.setup, seats: nextToRest(seatingOf(table)) });
  table.send();
}

/** Tells the other phones. True if there was anything to tell. */
export async function publishRotation(table) {
  const key = `resting.${table.place}`, rotation = recall(key);
  if (!rotation) return false;
  try {
    const { setup } = await table.api.patch(table.path, { sitting_out: rotation.seats, setup: rotation.setup });
    await table.refresh();
    const { seats } = recall(key) ?? rotation;
    if (String(seats) === String(rotation.seats)) forget(key);
    else remember(key, { setup, seats });
  } catch (problem) {
    if (problem.passing) throw problem;
    // Another phone's seating stands, and is what the table now shows.
    forget(key);
  }
  return true;
}

const turned = (seats, steps) => [...seats.slice(steps), ...seats.slice(0, steps)];

/** The playing seats, anticlockwise from the bottom, turned so that as many players as can keep their chairs. */
export function chairsFor(table, { seats, playing }) {
  const before = recall(`chairs.${table.place}`) ?? [];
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
