// The second half of a double tap must not press whatever the first half brought under the finger.
// A control that stays where it is may be tapped as fast as anyone likes, unless it is marked `data-once`.
import { drawingOf } from "./dom.js";

const DOUBLE_TAP = { ms: 450, pixels: 40, slipPixels: 18 };
let first = null;

/** A redrawn control is still the same one if it has the same `data-key`. */
function controlAt({ clientX, clientY }) {
  const control = document.elementFromPoint(clientX, clientY)?.closest("button, a, label, input, select, summary, tr, dialog");
  return control && (control.dataset.key ?? drawingOf(control));
}

function isEcho(tap) {
  if (!first || !tap.detail || tap.timeStamp - first.timeStamp > DOUBLE_TAP.ms) return false;
  if (first.unasked) return true;
  const apart = Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY);
  if (controlAt(first) !== first.control) return apart < DOUBLE_TAP.pixels;
  // A quick tap on the next key is meant, unless the finger has only slipped over the edge.
  return first.once && (apart < DOUBLE_TAP.slipPixels || controlAt(tap) === first.control);
}

/** Something has come up unasked, so a tap that is already on its way was meant for what lay there before. */
export function ignoreTapUnderWay() {
  first = { timeStamp: performance.now(), unasked: true };
}

function swallow(tap) {
  tap.stopImmediatePropagation();
  tap.preventDefault();
}

function note({ detail, timeStamp, clientX, clientY, target }) {
  first = detail ? { timeStamp, clientX, clientY, control: controlAt({ clientX, clientY }), once: Boolean(target.closest("[data-once]")) } : null;
}

// It is the press that focuses a field, and the click that works a button.
addEventListener("mousedown", (tap) => isEcho(tap) && swallow(tap), true);
addEventListener("click", (tap) => (isEcho(tap) ? swallow(tap) : note(tap)), true);
