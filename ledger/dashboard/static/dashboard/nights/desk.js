// Entering a slip from the keyboard, with its sum shown as it is typed.

const form = /** @type {HTMLFormElement | null} */ (document.getElementById("slip"));
const totals = [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("#slip [name^=total_]"))];
// Enter skips the rounds where they are filled in already.
const stops = [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("#slip .night-total input"))].filter((each) => totals.includes(each) || !each.value);

/** NaN until it is a whole number, however a Chinese keyboard typed it. */
function valueOf(/** @type {HTMLInputElement} */ input) {
  const text = input.value.normalize("NFKC").replace(/[−–—]/, "-").trim();
  if (!text && !input.required) return 0;
  return /^[+-]?\d+$/.test(text) ? Number(text) : NaN;
}

/** Whether the slip is whole and adds up. */
function addUp() {
  const values = totals.map(valueOf), whole = !values.some(Number.isNaN);
  const sum = values.reduce((soFar, each) => soFar + (each || 0), 0);
  const shown = /** @type {HTMLElement} */ (document.getElementById("sum"));
  shown.textContent = whole && sum === 0 ? "0 ✓" : sum > 0 ? `+${sum}` : String(sum).replace("-", "−");
  shown.className = !whole ? "nt-quiet" : sum === 0 ? "nt-good" : "nt-bad";
  return whole && sum === 0;
}

/** @param {HTMLInputElement} input */
function goTo(input) {
  input.focus();
  input.select();
}

if (form) {
  form.addEventListener("input", addUp);
  form.addEventListener("keydown", (event) => {
    const at = stops.indexOf(/** @type {HTMLInputElement} */ (event.target));
    if (event.key === "Escape") document.getElementById("cancel")?.click();
    if (event.key !== "Enter" || event.isComposing || at < 0 || (at === stops.length - 1 && addUp())) return;
    event.preventDefault();
    goTo(stops[(at + 1) % stops.length]);
  });
  addUp();
}
// The admin's shell keeps the page hidden for a moment, in which `autofocus` is lost.
const first = totals[0] ?? document.getElementById("table");
/** @returns {unknown} */
const untilFocused = () => (first.offsetParent ? goTo(first) : requestAnimationFrame(untilFocused));
untilFocused();
