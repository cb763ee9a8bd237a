// The second half of a double tap must not press whatever the first half brought under the finger.
// A control that stays where it is may be tapped as fast as anyone likes, unless it is marked `data-once`.

const DOUBLE_TAP = { ms: 450, pixels: 40 };
let first = null;

/** A redrawn control is still the same one if it has the same `data-key`. */
function controlAt({ clientX, clientY }) {
  const control = document.elementFromPoint(clientX, clientY)?.closest("button, a, label, input, select, summary, tr, dialog");
  return control?.dataset.key ?? control;
}

function isEcho(tap) {
  if (!first || !tap.detail || tap.timeStamp - first.timeStamp > DOUBLE_TAP.ms) return false;
  const near = Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < DOUBLE_TAP.pixels;
  return near && (first.once || controlAt(first) !== first.control);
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
