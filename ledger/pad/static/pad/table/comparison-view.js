// Other phones' rounds beside this phone's unsent ones, and the questions that weave them into one sheet.
import { h, score, show } from "../lib/dom.js";
import { clockTime, gettext, signed } from "../lib/words.js";
/** @import { Comparison, Place } from "./comparison.js" */
/** @import { Round, Scores } from "./shapes.js" */

/** @typedef {{ title: string, at: string, names: (string | null)[], scores: Scores | null }} Face */

/**
 * @param {Face} face
 * @param {boolean} inQuestion
 */
function faceOf({ title, at, names, scores }, inQuestion) {
  const gains = scores?.map((gain, seat) => gain !== null && h("span.gain", h("span.clip", names[seat]), inQuestion ? score(gain) : h("b", signed(gain))));
  return [h("span.row", h("b.grow.clip", title), h("span.muted", clockTime(at))), h("span.gains", gains ?? gettext("The server will read these cards once the round is sent."))];
}

/**
 * @param {Comparison} comparison
 * @param {(round: Round) => Face} describe
 * @param {() => void} finish Called once the scorer has left no question open.
 * @returns {HTMLElement}
 */
export function comparisonView(comparison, describe, finish) {
  const { theirs, mine } = comparison, element = h(".stack");
  /** Which of mine is held against the round in question. */
  let chosen = 0;

  /** @type {(change: () => void) => () => void} */
  const answering = (change) => () => {
    change();
    if (comparison.question) draw();
    else finish();
  };
  /** @type {(label: string, onclick: () => void, look?: string) => HTMLElement} */
  const button = (label, onclick, look = "") => h(`button.button${look}`, { onclick }, label);

  /** @param {Comparison["question"]} question */
  function weave(question) {
    const places = comparison.places.map((place, their) => (their === question?.their ? { at: chosen } : place));
    /** @type {(their: number) => HTMLElement} */
    const left = (their) => h(".face", { class: their === question?.their && "asked" }, faceOf(describe(theirs[their]), !question || their === question.their));
    /** @type {(my: number) => HTMLElement} */
    const right = (my) => {
      const asked = Boolean(question) && my === chosen, face = faceOf({ ...mine[my], at: mine[my].playedAt }, !question || asked);
      if (!question || my < question.from || my >= question.to) return h(".face.mine", face);
      return h("button.face.mine", { class: asked && "asked", "aria-pressed": asked, "data-key": `mine-${my}`, onclick: () => ((chosen = my), draw()) }, face);
    };
    const line = (/** @type {{ their?: number, my?: number }} */ { their, my }) =>
      h("li", their !== undefined && left(their), their !== undefined && my !== undefined && h("span.same", { role: "img", "aria-label": gettext("is the same round as") }, "="), my !== undefined && right(my));
    return h("ol.weave", { held: true }, comparison.lines(places).map(line));
  }

  /** @param {NonNullable<Comparison["question"]>} question */
  function choices({ their, from, to }) {
    /** @type {(place: Place) => () => void} */
    const placing = (place) => answering(() => comparison.answer(their, place));
    const mineFirst = chosen + 1 < to ? () => ((chosen += 1), draw()) : placing({ at: to });
    const allFirst = answering(() => theirs.forEach((_round, each) => comparison.answer(each, { at: 0 })));
    /** @type {(label: string, order: string, onclick: () => void) => HTMLElement} */
    const another = (label, order, onclick) => h("button.button.two-lines", { onclick, "aria-label": label, title: order }, label, h("small", order));
    return [
      h("p", h("b", gettext("Are the two marked rounds the same round?")), to - from > 1 && h("span.muted.small", " ", gettext("Tap another of yours to mark it instead."))),
      h(".pair", button(gettext("The same round: keep theirs"), placing({ at: chosen, keep: "theirs" })), button(gettext("The same round: use mine"), placing({ at: chosen, keep: "mine" }))),
      h(
        ".pair",
        another(gettext("Another round: keep both"), gettext("theirs was played first"), placing({ at: chosen })),
        another(gettext("Another round: mine first"), gettext("keep both"), mineFirst),
      ),
      theirs.length > 1 && !comparison.places.some(Boolean) && button(gettext("All different, and mine were played last"), allFirst, ".quiet"),
    ];
  }

  function draw() {
    const { question, guesses } = comparison;
    if (question && (chosen < question.from || chosen >= question.to)) chosen = question.from;
    const accept = guesses > 1 ? gettext("The same rounds: keep one of each") : gettext("The same round: keep theirs");
    const startAgain = () => (comparison.unpair(), (chosen = 0), draw());
    const scrolled = element.querySelector(".weave")?.scrollTop ?? 0, list = weave(question);
    show(
      element,
      h("p.small", gettext("Another phone has entered rounds too. This is the order in which they will stand."), guesses > 0 && [h("br"), gettext("Those joined by = look the same, and will count once.")]),
      h(".pair", h("h3", gettext("On the sheet")), h("h3", gettext("Unsent, on this phone"))),
      list,
      question ? choices(question) : button(accept, finish, ".primary.big"),
      guesses > 0 ? button(gettext("They only look the same: ask about each"), startAgain, ".quiet") : comparison.places.some(Boolean) && button(gettext("Start again"), startAgain, ".quiet"),
    );
    list.scrollTop = scrolled;
    requestAnimationFrame(() => list.querySelector(".asked")?.scrollIntoView({ block: "nearest" }));
  }

  draw();
  return element;
}
