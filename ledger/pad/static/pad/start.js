// A new table: the game, the players, and go. At /start/ it is also the first table of a new group.
import { forNewTable } from "./club/keeping.js";
import { Api, Problem, newKey } from "./lib/api.js";
import { cards } from "./lib/cards.js";
import { field, h, icon, show } from "./lib/dom.js";
import { gettext } from "./lib/words.js";
import { writing } from "./parts/form-dialog.js";
import { newTable } from "./parts/new-table.js";
import { PlayerPicker, isEnter, nameOf, referenceTo, sameName } from "./parts/player-picker.js";
import { rulesForm } from "./parts/rules-form.js";
import { Founding } from "./people/founding.js";

const EMBLEMS = { niugui: ["2S", "3S"], niuniu: ["TH", "RJ"] };
const slugInAddress = location.pathname.match(/^\/pad\/([^/]+)\//)?.[1];

function playerCount({ min_players: least, max_players: most }) {
  return least === most ? gettext("{count} players", { count: least }) : gettext("{least} to {most} players", { least, most });
}

class NewTable {
  constructor(club, games, known, lastGame, founding) {
    Object.assign(this, { club, games, founding, players: [], choices: h(".games"), seated: h(".felt.seated"), rules: h(".stack") });
    const typed = () => this.players.filter((player) => player !== this.founder);
    this.picker = new PlayerPicker(known, typed, (player) => this.seat(player), (player) => this.unseat(player));
    this.title = h("input", { maxlength: 64 });
    this.onsubmit = writing((key) => this.open(key));
    this.choose(games.find((game) => game.key === lastGame) ?? games[0]);
    if (founding) this.seatFounder();
  }

  /** Whoever starts a group has the first seat, until they leave it or type their name among the others. */
  seatFounder() {
    const { input } = this.founding;
    const follow = () => {
      if (this.founder && !this.players.includes(this.founder) && this.founder.name) return;
      const others = this.players.filter((player) => player !== this.founder);
      this.founder = { name: this.founding.ownName };
      this.players = this.founder.name && !others.some((player) => sameName(player, this.founder)) ? [this.founder, ...others] : others;
      this.drawSeats();
    };
    input.addEventListener("input", follow);
    input.addEventListener("keydown", (event) => isEnter(event) && (event.preventDefault(), this.picker.input.focus()));
    follow();
  }

  seat(player) {
    this.players = [...this.players.filter((each) => each !== this.founder || !sameName(each, player)), player];
    this.drawSeats();
  }

  choose(game) {
    const usual = this.club ? this.club.default_rules[game.key] : game.rules;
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
    const table = { players: this.players, rules: this.form.rules, title: this.title.value };
    location.replace(await (this.founding ? this.openInNewGroup(table, key) : newTable(this.club, this.game, table, key)));
    // The page is on its way out, and a second tap must not open a second table.
    await new Promise(() => {});
  }

  async openInNewGroup(table, key) {
    const { game, players, founding } = this;
    if (players.length < game.min_players) throw new Problem(422, { detail: gettext("{game} needs at least {count} players.", { game: game.name, count: game.min_players }) });
    const slug = await founding.found(), api = new Api(`clubs/${slug}/`);
    const session = await api.post("sessions/", { ...table, game: game.key, players: players.map(referenceTo) }, { key });
    const ownSeat = players.findIndex((player) => sameName(player, { name: founding.ownName }));
    // If this fails, they can still say who they are under 我的.
    if (ownSeat >= 0) await api.post(`players/${session.players[ownSeat]}/claim/`).catch(() => {});
    return `/pad/${slug}/${session.id}/`;
  }

  element() {
    const more = h("details.fold", h("summary", icon("sliders"), h("span.grow", gettext("House rules"))), h(".stack.roomy", this.rules, field(gettext("Name of this session"), this.title)));
    const go = h("button.button.primary.big.confirm", { type: "submit" }, gettext("Start"));
    return h("form.stack.roomy", { onsubmit: this.onsubmit }, this.founding?.element, this.choices, this.picker.element, this.seated, more, this.onsubmit.error, go);
  }
}

async function loadForNewGroup() {
  const api = new Api();
  const own = "signedIn" in document.body.dataset ? [api.get("account/"), api.all("clubs/"), api.all("account/deleted-clubs/")] : [];
  const [games, account, ...groups] = await Promise.all([api.get("games/"), ...own]);
  return new NewTable(null, games.results, [], null, new Founding(newKey(), account?.name ?? null, groups.flat().map(({ name }) => name))).element();
}

async function load() {
  if (!slugInAddress) return loadForNewGroup();
  const { club, games, known, lastGame } = await forNewTable(slugInAddress);
  return new NewTable(club, games, known, lastGame).element();
}

load().then(
  (form) => show(document.getElementById("main"), form),
  (problem) => show(document.getElementById("main"), h("p.notice.error", problem.message)),
);
