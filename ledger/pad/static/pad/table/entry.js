// Entering one round, in any of its game's forms: a new round, a correction, or one that was forgotten.
//
// A `setting` has game, tables, seats, playing, sittingOut, chairs, due and bets. A form has `start(setting, round)`,
// which gives a state, and `view(state, setting, set, report)`, which gives prompt, centre, seat(), controls and, once
// the round is decided, `result`: { entered, scores, title }, with `ask` if the server should settle it first.
import { GAMES } from "../forms/games.js";
import { h, iconButton, segments, show } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { gettext } from "../lib/words.js";
import { scoreGrid, showdown } from "../parts/results.js";
import { ring } from "./ring.js";

export class Entry {
  /** `preview(entered)` asks the server, `record(result, setting)` takes the round, and `round` is one to correct. */
  constructor({ preview, record, action, round, onChange = () => {} }) {
    Object.assign(this, { preview, record, action, round, onChange, steps: [] });
    this.spoken = h("p.unseen", { "aria-live": "polite" });
    this.body = h(".stack");
    this.element = h(".entry", this.spoken, this.body);
  }

  get started() {
    return this.steps.length > 0;
  }

  /** From its first tap, a round belongs to the seats and the number that it was begun for. */
  use(setting) {
    const unchanged = JSON.stringify(setting) === JSON.stringify(this.latest);
    this.latest = setting;
    if (!this.started && !unchanged) this.reset();
  }

  reset(form = this.form) {
    this.setting = this.latest;
    const { forms } = GAMES[this.setting.game];
    const usual = this.round ? forms.find((each) => each.reads(this.round)) : forms.find((each) => each.key === recall(`form.${this.setting.game}`));
    this.form = form ?? usual ?? forms[0];
    this.steps = [];
    this.asked = null;
    this.state = this.form.start(this.setting, this.round);
    this.draw();
  }

  set(changes) {
    this.steps.push(this.state);
    this.state = { ...this.state, ...changes };
    this.draw();
    this.onChange();
  }

  back() {
    this.state = this.steps.pop();
    if (this.started) this.draw();
    else this.reset();
    this.onChange();
  }

  chooseForm(form) {
    if (!this.round) remember(`form.${this.setting.game}`, form.key);
    this.reset(form);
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
    const prompt = h("p.prompt", { class: result && !view.controls && "decided" }, view.prompt);
    show(
      this.body,
      this.heading(),
      ring(setting, [prompt, view.centre], view.seat),
      view.controls,
      result && this.outcome({ ...result, scores: answer.report?.scores ?? result.scores }, answer, !view.controls),
    );
    if (this.spoken.textContent !== prompt.textContent) this.spoken.textContent = prompt.textContent;
  }

  heading() {
    const { forms } = GAMES[this.setting.game];
    const choices = forms.map((form) => [form.key, form.label()]);
    return h(
      ".row",
      h("h2.grow.clip", this.setting.heading),
      segments(gettext("Enter by"), choices, this.form.key, (key) => this.chooseForm(forms.find((form) => form.key === key))),
      iconButton("erase", gettext("Back one step"), () => this.back(), { disabled: !this.started }),
    );
  }

  outcome(result, { report, problem }, spelledOut) {
    const names = this.setting.seats.map((player) => player.name);
    const refused = problem && !problem.passing && problem.status !== 409;
    // Recording replaces the button, so a second tap on the old one does nothing.
    const confirm = (tap) => tap.currentTarget.isConnected && this.record(result, this.setting, tap);
    const working = report?.hands?.some((hand) => hand?.cards) && showdown(report, names);
    return [
      spelledOut && (working || (result.scores && h(".panel", scoreGrid(names, result.scores)))),
      refused && h("p.notice.error", { role: "alert" }, problem.message),
      !result.scores && !refused && h("p.notice", problem ? gettext("The server will read these cards once the round is sent.") : gettext("Reading the cards…")),
      h("button.button.primary.big.confirm", { "data-key": "confirm", disabled: Boolean(refused), onclick: confirm }, this.action),
    ];
  }
}
