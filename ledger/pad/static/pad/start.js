// A new table: the game, the players, and go.
import { Api } from "./lib/api.js";
import { cards } from "./lib/cards.js";
import { field, h, icon, show } from "./lib/dom.js";
import { gettext } from "./lib/words.js";
import { writing } from "./parts/form-dialog.js";
import { PlayerPicker, knownPlayers, nameOf, referenceTo } from "./parts/player-picker.js";
import { rulesForm } from "./parts/rules-form.js";

const EMBLEMS = { niugui: ["2S", "3S"], niuniu: ["TH", "RJ"] };
const slug = location.pathname.split("/")[2], api = new Api(`clubs/${slug}/`);

function playerCount({ min_players: least, max_players: most }) {
  return least === most ? gettext("{count} players", { count: least }) : gettext("{least} to {most} players", { least, most });
}

class NewTable {
  constructor(club, games, known, lastGame) {
    Object.assign(this, { club, games, players: [], choices: h(".games"), seated: h(".felt.seated"), rules: h(".stack") });
    const seat = (player) => (this.players.push(player), this.drawSeats());
    this.picker = new PlayerPicker(known, () => this.players, seat, (player) => this.unseat(player));
    this.title = h("input");
    this.onsubmit = writing((key) => this.open(key));
    this.choose(games.find((game) => game.key === lastGame) ?? games[0]);
  }

  choose(game) {
    const usual = this.club.default_rules[game.key];
    Object.assign(this, { game, form: rulesForm(game, usual, usual) });
    const choice = (each) =>
      h(
        "button.game",
        { "aria-pressed": each === game, "data-key": each.key, onclick: () => each === game || this.choose(each) },
        h("span", { "aria-hidden": true }, cards(EMBLEMS[each.key] ?? [])),
        h("b", each.name),
        h("small.muted", playerCount(each)),
      );
    show(this.choices, this.games.map(choice));
    show(this.rules, this.form);
    this.drawSeats();
  }

  unseat(player) {
    this.players = this.players.filter((each) => each !== player);
    this.drawSeats();
    this.picker.draw();
  }

  drawSeats() {
    const { players, game } = this, missing = game.min_players - players.length;
    const chip = (player, seat) =>
      h("button.chip", { "aria-label": gettext("Remove {name}", { name: nameOf(player) }), onclick: () => this.unseat(player) }, h("span.place", seat + 1), h("span.clip", nameOf(player)), icon("close"));
    const vacant = Array.from({ length: Math.max(0, missing) }, (_seat, index) => h("span.chip.vacant", players.length + index + 1));
    const hint = players.length > game.max_players ? gettext("More than a round needs, so players take turns to sit out.") : gettext("In order of play, anticlockwise.");
    show(this.seated, h(".wrap", players.map(chip), vacant), h("p.small", hint));
    this.onsubmit.error.textContent = "";
  }

  async open(key) {
    if (!this.picker.addTyped()) return;
    const body = { game: this.game.key, players: this.players.map(referenceTo), rules: this.form.rules, title: this.title.value };
    const session = await api.post("sessions/", body, { key });
    location.replace(`/pad/${slug}/${session.id}/`);
    // The page is on its way out, and a second tap must not open a second table.
    await new Promise(() => {});
  }

  element() {
    const more = h("details.fold", h("summary", icon("sliders"), h("span.grow", gettext("House rules"))), h(".stack.roomy", this.rules, field(gettext("Name of this session"), this.title)));
    const go = h("button.button.primary.big.confirm", { type: "submit" }, gettext("Start"));
    return h("form.stack.roomy", { onsubmit: this.onsubmit }, this.choices, this.picker.element, this.seated, more, this.onsubmit.error, go);
  }
}

async function load() {
  const [club, games, recent] = await Promise.all(["", "/games/", "sessions/?order=newest&limit=20"].map((path) => api.get(path)));
  return new NewTable(club, games.results, await knownPlayers(api, recent.results), recent.results[0]?.game).element();
}

load().then(
  (form) => show(document.getElementById("main"), form),
  (problem) => show(document.getElementById("main"), h("p.notice.error", problem.message)),
);
