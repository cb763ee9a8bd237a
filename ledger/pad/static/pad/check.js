// The hand checker: what is this, and which wins?
import { Api } from "./lib/api.js";
import { h, icon, iconButton, segments, show } from "./lib/dom.js";
import { gettext } from "./lib/words.js";
import { formDialog } from "./parts/form-dialog.js";
import { cardPicker, handSlots } from "./parts/picker.js";
import { arranged, jokersBecame } from "./parts/results.js";
import { rulesForm } from "./parts/rules-form.js";

const HAND = 5, MOST_HANDS = 10;
const api = new Api(), place = document.getElementById("main");

class Checker {
  constructor(games) {
    this.games = games;
    this.choose(new URLSearchParams(location.search).get("game"));
  }

  choose(key) {
    const game = this.games.find((each) => each.key === key) ?? this.games.at(-1);
    // Where plays come in several sizes, any number of cards is worth asking about.
    Object.assign(this, { game, rules: game.rules, fewest: Math.min(...game.hand_types.map((type) => type.size ?? HAND)) });
    history.replaceState(null, "", `?game=${game.key}`);
    this.clear();
  }

  clear() {
    Object.assign(this, { hands: [[], []], current: 0, answers: new Map(), problem: null });
    this.draw();
  }

  async hold(held) {
    const { hands, answers } = this;
    hands[this.current] = held;
    if (held.length === HAND && hands[this.current + 1]?.length === 0) this.current += 1;
    this.draw();
    if (held.length < this.fewest || answers.has(String(held))) return;
    try {
      answers.set(String(held), (await this.evaluate([held], this.rules))[0]);
      this.problem = null;
    } catch (problem) {
      this.problem = problem;
    }
    this.draw();
  }

  async evaluate(hands, rules) {
    return (await api.post(`games/${this.game.key}/evaluate/`, { hands, rules, explain: true })).results;
  }

  openRules() {
    const form = rulesForm(this.game, this.rules);
    formDialog(gettext("House rules"), form, gettext("Save"), async () => {
      const hands = this.hands.filter((hand) => hand.length >= this.fewest), results = await this.evaluate(hands, form.rules);
      Object.assign(this, { rules: form.rules, answers: new Map(hands.map((hand, index) => [String(hand), results[index]])) });
      this.draw();
    });
  }

  /** The winning answer, or why there is none. */
  verdict() {
    const plays = this.hands.map((hand) => this.answers.get(String(hand))).filter((answer) => answer?.type);
    if (plays.length < 2) return {};
    if (plays.some((play) => play.cards.length !== plays[0].cards.length)) return { note: gettext("Only plays with the same number of cards can be compared.") };
    return { winner: plays.reduce((best, play) => (play.strength > best.strength ? play : best)) };
  }

  handRow(held, index, winner) {
    const answer = this.answers.get(String(held)), label = gettext("Hand {number}", { number: index + 1 });
    const name = answer && (answer.type ? [answer.name, answer.multiplier && ` ×${answer.multiplier}`] : gettext("Not a play"));
    return h(
      "button.checked",
      { "aria-pressed": index === this.current, "data-key": `hand-${index}`, onclick: () => ((this.current = index), this.draw()) },
      h("span.unseen", label),
      answer && held.length === HAND ? arranged(answer) : handSlots(held, HAND),
      h("span.grow.called", name ? h("b", name) : h("span.muted", { "aria-hidden": true }, label), answer && jokersBecame(answer)),
      answer && answer === winner && h("span.badge.gold", gettext("Wins")),
    );
  }

  draw() {
    const { hands, current, game } = this, { winner, note } = this.verdict();
    const add = () => ((this.current = hands.push([]) - 1), this.draw());
    const steps = hands.flatMap((hand) => this.answers.get(String(hand))?.explanation ?? []);
    show(
      place,
      h(".row", h(".grow", segments(gettext("Game"), this.games.map((each) => [each.key, each.name]), game.key, (key) => this.choose(key))), iconButton("sliders", gettext("House rules"), () => this.openRules())),
      h(".stack", { "aria-live": "polite" }, hands.map((held, index) => this.handRow(held, index, winner)), note && h("p.notice", note), this.problem && h("p.notice.error", this.problem.message)),
      cardPicker({ held: hands[current], used: hands.flat(), most: HAND, fewest: this.fewest, jokers: this.rules.jokers, faces: this.rules.faces, hold: (held) => this.hold(held) }),
      h(
        ".pair",
        h("button.button", { onclick: add, disabled: hands.length >= MOST_HANDS }, icon("plus"), gettext("Another hand")),
        h("button.button", { onclick: () => this.clear() }, gettext("Clear")),
      ),
      steps.length > 0 && h("ul.panel.steps", steps.map((step) => h("li", step.text))),
    );
  }
}

api.get("games/").then(
  (games) => new Checker(games.results),
  (problem) => show(place, h("p.notice.error", problem.message)),
);
