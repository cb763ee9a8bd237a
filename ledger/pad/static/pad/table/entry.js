// Draws a round that is being entered: a new one, a correction, or one that was forgotten.
// Nothing moves or appears under a finger: the seats and keys keep their places, and Confirm has a row of its own from the start.
import { answered, formOf, formsFor, inForm, resultOf, steppedBack } from "../forms/draft.js";
import { h, iconButton, segments, show } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { scoreGrid, showdown } from "../parts/results.js";
import { ring } from "./ring.js";
/** @import { Draft, Result } from "../forms/shapes.js" */

/**
 * @typedef {object} Frame What surrounds the form.
 * @property {(draft: Draft) => void} change Gets the draft as a tap leaves it, and draws again.
 * @property {(entered: any, basis: any) => any} settle The round by the rules, or null while they are loading.
 * @property {string} action The words on the button that saves.
 * @property {((result: Result) => void) | null} save Null while there is nothing to save.
 * @property {unknown} heading
 * @property {unknown} below Under the keys.
 * @property {({ total: number, place: number } | undefined)[]} [standings] By seat. Without them, the seats show this round's scores.
 * @property {boolean} [mending] Whether it corrects a round.
 */

/** @type {(place: HTMLElement, draft: Draft, frame: Frame) => void} */
export function drawEntry(place, draft, { change, settle, action, save, heading, below, standings, mending }) {
  const { setting, answers, steps } = draft, form = formOf(draft), result = resultOf(draft);
  const report = result && !result.scores ? settle(result.entered, setting.basis) : null, scores = result?.scores ?? report?.scores;
  const set = (/** @type {object} */ changes) => change(answered(draft, changes));
  const { prompt, centre, seat, controls } = form.view(answers, setting, set, report), decided = result && !controls;
  const names = setting.seats.map((each) => each.name);
  const seats = setting.seats.map((each, index) => ({ ...each, total: (standings ? standings[index]?.total : scores?.[index]) ?? null, place: standings?.[index]?.place ?? 1 }));
  const byCards = report?.hands.some((/** @type {any} */ hand) => hand?.cards);
  // If the page grew shorter while it is scrolled, the keys would slide down.
  const area = place.querySelector(".entry-area"), reach = area?.scrollTop ? area.scrollTop + area.clientHeight : 0;
  const confirm = result && scores && save && (() => save(result));
  show(
    place,
    h(
      ".entry",
      { class: [steps.length > 0 && "started", !standings && "past"].filter(Boolean).join(" "), "data-form": form.key },
      h(
        ".entry-area",
        h(
          ".stack",
          { style: { "min-height": `${reach}px` } },
          h(".row.entry-head", heading, segments(gettext("Enter by"), formsFor(setting).map((each) => [each.key, each.label()]), form.key, (key) => change(inForm(draft, key)))),
          ring({ seats, chairs: setting.chairs }, [h("p.prompt", { class: decided && "decided", "aria-live": "polite" }, prompt), centre], seat),
          mending && form.mending?.(answers, set),
          controls,
          decided && (byCards ? showdown(report, names) : standings && h(".panel.outcome", scores ? scoreGrid(names, scores) : gettext("Loading…"))),
          below,
        ),
      ),
      h(
        ".row.entry-foot",
        iconButton("erase", gettext("Back one step"), () => change(steppedBack(draft)), { disabled: !steps.length }),
        h("button.button.primary.grow.save", { "data-key": "confirm", "data-once": true, disabled: !confirm, onclick: confirm }, action),
      ),
    ),
  );
}
