// Entering one round, in any of its game's forms: a new round, a correction, or one that was forgotten.
//
// A `setting` has game, tables, seats, playing, sittingOut, chairs, due and bets. A form has `start(setting, round)`,
// which gives a state, and `view(state, setting, set, report)`, which gives prompt, centre, seat(), controls and, once
// the round is decided, `result`: { entered, scores, title }, with `ask` if the server should settle it first.
import { gameParts } from "../forms/games.js";
import { now } from "../lib/api.js";
import { h, iconButton, segments, show } from "../lib/dom.js";
import { forget, recall, remember } from "../lib/storage.js";
import { gettext } from "../lib/words.js";
import { scoreGrid, showdown } from "../parts/results.js";
import { ring } from "./ring.js";

const STEPS_KEPT = 100;

/** A round arriving as expected changes only `seen`, and must not redraw the table under a finger. */
const drawnOf = (setting) => JSON.stringify({ ...setting, seen: null });
const tableOf = ({ players, playing, rules }) => JSON.stringify([players, playing, rules]);

export class Entry {
  /**
   * `preview(entered)` asks the server, `record(result, setting)` takes the round, and `round` is one to correct.
   * With `draft`, a key in the phone's storage, the taps so far outlast the page.
   */
  constructor({ preview, record, action, round, draft, onChange = () => {} }) {
    Object.assign(this, { preview, record, action, round, draft, onChange, steps: [] });
    this.spoken = h("p.unseen", { "aria-live": "polite" });
    this.body = h(".stack");
    this.element = h(".entry", this.spoken, this.body);
  }

  get started() {
    return this.steps.length > 0;
  }

  /** From its first tap, a round belongs to the seats and rules that it was begun for. Only the totals shown keep up. */
  use(setting) {
    const before = this.latest;
    this.latest = setting;
    if (!before && this.resume()) return;
    if (before && drawnOf(setting) === drawnOf(before)) return;
    if (this.started) this.draw();
    else this.reset();
  }

  /** Whether the seats or the rules have changed since the first tap. */
  get outdated() {
    return tableOf(this.setting) !== tableOf(this.latest);
  }

  /** A draft is taken up only while it is still that round's turn. */
  resume() {
    const kept = this.draft && recall(this.draft);
    const form = gameParts(this.latest.game).forms.find((each) => each.key === kept?.form);
    if (!form || kept.setting?.number !== this.latest.number) return false;
    Object.assign(this, { form, setting: kept.setting, begunAt: kept.begunAt, state: kept.state, steps: kept.steps });
    this.draw();
    return true;
  }

  keepDraft() {
    const { draft, setting, begunAt, form, state, steps } = this;
    if (!draft) return;
    if (this.started) remember(draft, { setting, begunAt, form: form.key, state, steps: steps.slice(-STEPS_KEPT) });
    else forget(draft);
  }

  reset(form = this.form) {
    const wasStarted = this.started;
    this.setting = this.latest;
    const { forms } = gameParts(this.setting.game);
    const usual = this.round ? forms.find((each) => each.reads(this.round)) : forms.find((each) => each.key === recall(`form.${this.setting.game}`));
    this.form = form ?? usual ?? forms[0];
    this.steps = [];
    this.asked = null;
    this.state = this.form.start(this.setting, this.round);
    if (wasStarted) this.keepDraft();
    this.draw();
  }

  set(changes) {
    if (!this.started) Object.assign(this, { setting: this.latest, begunAt: now().toISOString() });
    this.steps.push(this.state);
    this.state = { ...this.state, ...changes };
    this.keepDraft();
    this.draw();
    this.onChange();
  }

  back() {
    this.state = this.steps.pop();
    this.keepDraft();
    if (this.started) this.draw();
    else this.reset();
    this.onChange();
  }

  /** Forms that start alike share their state, so the banker and the bets needn't be given again. */
  chooseForm(form) {
    if (!this.round) remember(`form.${this.setting.game}`, form.key);
    if (this.started && form.start === this.form.start) {
      this.form = form;
      this.keepDraft();
      this.draw();
    } else this.reset(form);
    this.onChange();
  }

  /** The server's word on the round as it is now: { report }, { problem }, or neither while it is awaited. */
  ask(entered) {
    const question = JSON.stringify(entered);
    if (this.asked?.question !== question) {
      const asked = (this.asked = { question });
      const hear = (answer) => (Object.assign(asked, answer), this.asked === asked && this.draw());
      this.preview(entered).then((report) => hear({ report }), (problem) => hear({ problem }));
    }
    return this.asked;
  }

  draw() {
    const { setting, form } = this;
    const look = (report) => form.view(this.state, setting, (changes) => this.set(changes), report);
    let view = look();
    const result = view.result && { ...view.result, entered: { ...view.result.entered, sitting_out: setting.sittingOut } };
    const answer = result && (result.ask || (setting.uncertain && !result.exact)) ? this.ask(result.entered) : {};
    if (answer.report) view = look(answer.report);
    this.element.dataset.form = form.key;
    this.element.classList.toggle("started", this.started);
    const prompt = h("p.prompt", { class: result && !view.controls && "decided" }, view.prompt);
    show(
      this.body,
      this.heading(),
      ring({ ...setting, seats: setting.seats.map((seat) => ({ ...seat, ...this.latest.standings?.[seat.player] })) }, [prompt, view.centre], view.seat),
      view.controls,
      this.overtaken(),
      result && this.outcome({ ...result, scores: answer.report?.scores ?? result.scores }, answer, !view.controls),
    );
    if (this.spoken.textContent !== prompt.textContent) this.spoken.textContent = prompt.textContent;
  }

  /** Under the keys, so that nothing moves from under a finger. */
  overtaken() {
    const words =
      (this.latest.closed && gettext("This session has ended.")) ||
      (this.outdated && gettext("The seats or the rules have changed. This round goes in as it was begun.")) ||
      (this.latest.overtakes?.(this.setting.seen) && gettext("Another phone has entered a round since you began this one."));
    const again = h("button.button.compact", { onclick: () => (this.reset(), this.onChange()) }, this.latest.closed ? gettext("Discard") : gettext("Start again"));
    return words && h(".notice.row", h("span.grow", words), again);
  }

  heading() {
    const { forms } = gameParts(this.setting.game);
    const choices = forms.map((form) => [form.key, form.label()]);
    return h(
      ".row",
      h("h2.grow.clip", this.latest.heading),
      segments(gettext("Enter by"), choices, this.form.key, (key) => this.chooseForm(forms.find((form) => form.key === key))),
      iconButton("erase", gettext("Back one step"), () => this.back(), { disabled: !this.started }),
    );
  }

  outcome(result, { report, problem }, spelledOut) {
    const names = this.setting.seats.map((player) => player.name);
    const refused = problem && !problem.passing && problem.status !== 409;
    // Recording replaces the button, so a second tap on the old one does nothing.
    const confirm = (tap) => tap.currentTarget.isConnected && this.record(result, this.setting);
    const working = report?.hands?.some((hand) => hand?.cards) && showdown(report, names);
    return [
      spelledOut && (working || (result.scores && h(".panel", scoreGrid(names, result.scores)))),
      refused && h("p.notice.error", { role: "alert" }, problem.message),
      !result.scores && !refused && h("p.notice", problem ? gettext("The server will read these cards once the round is sent.") : gettext("Reading the cards…")),
      h("button.button.primary.big.confirm", { "data-key": "confirm", disabled: Boolean(refused), onclick: confirm }, this.action),
    ];
  }
}
