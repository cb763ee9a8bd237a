// The hand checker: what is this, and which wins?
import { isJoker } from "./lib/cards.js";
import { CopyingApi } from "./lib/copies.js";
import { h, icon, iconButton, segments, show } from "./lib/dom.js";
import { gettext } from "./lib/words.js";
import { formDialog } from "./parts/form-dialog.js";
import { cardPicker, handSlots } from "./parts/picker.js";
import { arranged, jokersBecame } from "./parts/results.js";
import { rulesForm } from "./parts/rules-form.js";
import { evaluate } from "./rules/games.js";

const HAND = 5, MOST_HANDS = 10;
const api = new CopyingApi(), place = document.getElementById("main");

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
    Object.assign(this, { hands: [[], []], current: 0, answers: new Map() });
    this.draw();
  }

  hold(held) {
    const { hands } = this;
    hands[this.current] = held;
    if (held.length === HAND && hands[this.current + 1]?.length === 0) this.current += 1;
    this.draw();
  }

  /** The phone's own, at once. The server's takes its place if it comes, and adds the reasons in words. */
  answerTo(held) {
    const { answers, game, rules } = this, key = String(held);
    if (held.length < this.fewest || answers.has(key)) return answers.get(key);
    answers.set(key, evaluate(game, held, rules));
    const hear = ({ results }) => (answers.set(key, results[0]), this.draw());
    api.post(`games/${game.key}/evaluate/`, { hands: [held], rules, explain: true }).then(hear, () => {});
    return answers.get(key);
  }

  /** Cards that the new rules take out of the deck leave the hands too. */
  openRules() {
    const form = rulesForm(this.game, this.rules);
    formDialog(gettext("House rules"), form, gettext("Save"), () => {
      const { rules } = form, inDeck = (card) => (isJoker(card) ? rules.jokers : !"JQK".includes(card[0]) || rules.faces) !== false;
      Object.assign(this, { rules, hands: this.hands.map((hand) => hand.filter(inDeck)), answers: new Map() });
      this.draw();
    });
  }

  /** The winning answer, or why there is none. */
  verdict() {
    const plays = this.hands.map((hand) => this.answerTo(hand)).filter((answer) => answer?.type);
    if (plays.length < 2) return {};
    if (plays.some((play) => play.cards.length !== plays[0].cards.length)) return { note: gettext("Only plays with the same number of cards can be compared.") };
    return { winner: plays.reduce((best, play) => (play.strength > best.strength ? play : best)) };
  }

  handRow(held, index, winner) {
    const answer = this.answerTo(held), label = gettext("Hand {number}", { number: index + 1 });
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
    const steps = hands.flatMap((hand) => this.answerTo(hand)?.explanation ?? []);
    show(
      place,
      h(".row", h(".grow", segments(gettext("Game"), this.games.map((each) => [each.key, each.name]), game.key, (key) => this.choose(key))), iconButton("sliders", gettext("House rules"), () => this.openRules())),
      h(".stack", { "aria-live": "polite" }, hands.map((held, index) => this.handRow(held, index, winner)), note && h("p.notice", note)),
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
