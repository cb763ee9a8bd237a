// A round being entered, as a plain value. New rounds, corrections and forgotten rounds all use it. Nothing here changes its arguments.
import { gameParts } from "./games.js";
/** @import { Answers, Draft, Earlier, Form, Result, Setting } from "./shapes.js" */

const STEPS_KEPT = 100;

/** @param {Setting} setting */
export const formsFor = (setting) => gameParts(setting.game).forms;

/** @type {(draft: Draft) => Form} */
export const formOf = ({ setting, form }) => formsFor(setting).find((each) => each.key === form) ?? formsFor(setting)[0];

/** @type {(setting: Setting, form?: string, round?: Earlier) => Draft} Blank, or filled in from `round` and in the form that it was entered by. */
export function newDraft(setting, form, round) {
  const forms = formsFor(setting), first = forms.find((each) => (round ? each.reads(round) : each.key === form)) ?? forms[0];
  return { setting, form: first.key, answers: Object.assign({}, ...forms.map((each) => each.start(setting, round))), steps: [] };
}

/** @type {(draft: Draft, changes: Answers) => Draft} */
export function answered(draft, changes) {
  const { form, answers, steps } = draft, next = { ...answers, ...changes };
  return JSON.stringify(next) === JSON.stringify(answers) ? draft : { ...draft, answers: next, steps: [...steps, { form, answers }].slice(-STEPS_KEPT) };
}

/** @type {(draft: Draft) => Draft} Takes back the last tap, in the form in which it was made. */
export const steppedBack = (draft) => ({ ...draft, ...draft.steps[draft.steps.length - 1], steps: draft.steps.slice(0, -1) });

/** @type {(draft: Draft, form: string) => Draft} Every form keeps its answers. */
export const inForm = (draft, form) => ({ ...draft, form });

/** @type {(draft: Draft, setting: Setting) => Draft} The same round with other players. One who comes in takes over from one who goes out. */
export function reseated(draft, setting) {
  const before = draft.setting.playing, coming = setting.playing.filter((seat) => !before.includes(seat));
  const going = before.filter((seat) => !setting.playing.includes(seat));
  /** @type {(answers: Answers, from: number, index: number) => Answers} */
  const handOver = (answers, from, index) => Object.assign({}, answers, ...formsFor(setting).map((form) => form.handOver(answers, setting, from, coming[index])));
  const steps = draft.steps.map(({ form, answers }) => ({ form, answers: going.reduce(handOver, answers) }));
  return { ...draft, setting, answers: going.reduce(handOver, draft.answers), steps };
}

/** @param {Setting} setting */
export const sittingOut = ({ seats, playing }) => [...seats.keys()].filter((seat) => !playing.includes(seat));

/** @type {(draft: Draft) => Result | null} What would be saved. Null until the round is decided. */
export function resultOf(draft) {
  const result = formOf(draft).result(draft.answers, draft.setting);
  return result && { ...result, entered: { ...result.entered, sitting_out: sittingOut(draft.setting) } };
}

/** @type {(draft: Draft, opened: Draft) => boolean} Whether it says anything else than when it was opened. */
export function differs(draft, opened) {
  const says = (/** @type {Draft} */ each) => JSON.stringify([resultOf(each)?.entered, each.setting.seats.map((seat) => seat.player)]);
  return says(draft) !== says(inForm(opened, draft.form));
}
