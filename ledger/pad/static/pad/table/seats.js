// Joining, leaving, moving and sitting out, and the house rules. Each applies from the next round.
import { h, iconButton, show } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { formDialog } from "../parts/form-dialog.js";
import { PlayerPicker, nameOf } from "../parts/player-picker.js";
import { rulesForm } from "../parts/rules-form.js";
import { seatingOf } from "./seating.js";

function seatRow(players, seat, redraw, vacate) {
  const player = players[seat], name = nameOf(player);
  const then = (change) => () => (change(), redraw());
  const raise = () => players.splice((seat || players.length) - 1, 0, ...players.splice(seat, 1));
  const rest = { "aria-pressed": Boolean(player.resting), "aria-label": gettext("{name} sits out", { name }), "data-key": `rest-${seat}` };
  return h(
    "li",
    h("span.muted.small", seat + 1),
    h("span.grow.clip", name),
    h("button.chip.small", { ...rest, onclick: then(() => (player.resting = !player.resting)) }, gettext("Sit out")),
    iconButton("up", gettext("Move {name} up", { name }), then(raise)),
    iconButton("close", gettext("Remove {name}", { name }), then(() => vacate(seat))),
  );
}

export function openSeats(table) {
  const { totals } = table.session, { able, playing } = seatingOf(table);
  const everyone = totals.map(({ player, name, label }) => ({ id: player, name, label }));
  const players = table.session.players.map((id, seat) => ({ ...everyone.find((each) => each.id === id), resting: able.includes(seat) && !playing.includes(seat) }));
  const list = h("ol.list.seating");
  // A substitute takes the seat that was last given up.
  const vacated = [], vacate = (seat) => (players.splice(seat, 1), vacated.push(seat));
  const sit = (player) => (players.splice(vacated.pop() ?? players.length, 0, { ...player }), draw());
  const draw = () => (show(list, players.map((_player, seat) => seatRow(players, seat, draw, vacate))), picker.draw());
  const picker = new PlayerPicker(everyone, () => players, sit);
  // A table link may not list the club's players, so it offers those who have sat here.
  table.knownPlayers().then((known) => ((picker.known = known), picker.draw()), () => {});
  draw();
  const hint = h("p.muted.small", gettext("In order of play, anticlockwise. Whoever leaves keeps their scores."));
  formDialog(gettext("Seats"), [hint, list, picker.element], gettext("Save"), async () => {
    if (!picker.addTyped()) return false;
    const sittingOut = [...players.keys()].filter((seat) => players[seat].resting);
    try {
      await table.reseat(players, sittingOut);
    } catch (problem) {
      picker.known = [...(problem.candidates ?? []), ...picker.known.filter((each) => !problem.candidates?.some(({ id }) => id === each.id))];
      picker.draw();
      throw problem;
    }
  });
}

export function openRules(table) {
  const { game, rules } = table.session;
  const form = rulesForm(table.game, rules, table.club.default_rules[game]);
  const fields = [form, h("p.muted.small", gettext("Changes apply from the next round."))];
  formDialog(gettext("House rules"), fields, gettext("Save"), () => table.changeRules(form.rules, rules));
}
