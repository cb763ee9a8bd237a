// A finished round, step by step and face up.
import { attempt, openDialog } from "../lib/dialogs.js";
import { h, icon, iconButton, show } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { where } from "./access.js";

export async function startReplay(deal) {
  deal.replay = { ...(await deal.api.get(`${where.deal}replay/`)), at: 0 };
  deal.changed();
}

/** It is built once and redraws its own parts, so that the slider stays under the finger. */
export function replaying(deal, game) {
  const { replay } = deal, last = replay.frames.length - 1, round = replay.as_played ?? replay.round;
  const [scene, caption] = [h(".stack"), h("p.caption", { role: "status" })];
  const slider = h("input.grow", { type: "range", min: 0, max: last, "aria-label": gettext("Step"), oninput: () => go(Number(slider.value)) });
  const go = (step) => {
    const frame = replay.frames[(replay.at = slider.value = Math.max(0, Math.min(last, step)))];
    show(scene, game.table(deal, { ...frame, round: frame.step === last && round }), frame.step === last && explanation(round));
    show(caption, h("span.muted", `${frame.step} / ${last}`), frame.move ? told(deal, game, frame.move) : gettext("The start"));
  };
  go(replay.at);
  const leave = () => ((deal.replay = null), deal.changed(), deal.refresh());
  const dock = h(
    "section.dock",
    caption,
    h(".row", iconButton("back", gettext("Previous step"), () => go(replay.at - 1)), slider, iconButton("next", gettext("Next step"), () => go(replay.at + 1))),
    h(".row", h("button.button.grow", { onclick: attempt(() => download(deal)) }, icon("download"), gettext("Download")), h("button.button.grow", { onclick: leave }, gettext("End the replay"))),
  );
  return [scene, dock];
}

function told(deal, game, { seat, action, by_scorer: byScorer }) {
  return [h("b.clip", deal.name(seat)), game.move(action, deal), byScorer && h("span.badge", gettext("by the scorer"))];
}

const explanation = (round) => h("ul.panel.stack.small.why", round.explanation.map((item) => h("li", item.text)));

async function download(deal) {
  const text = await deal.api.get(`${where.deal}download/`, { text: true });
  // WeChat's browser saves no file, so there the text is shown to copy.
  if (/MicroMessenger/.test(navigator.userAgent)) return openDialog(gettext("Download"), h("textarea", { readonly: true, rows: 10 }, text));
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: `${deal.view.game}-${deal.view.id}.json` }).click();
}
