// Shows how far the club's import or undo has got: one that is under way as the page opens, or that its form starts.
const EVERY_MS = 700;
// A long sheet is read for a while before any of it is stored.
const WAIT_FOR_START_MS = 120000;

const box = /** @type {HTMLElement} */ (document.getElementById("import-progress"));
const words = /** @type {HTMLElement} */ (box.querySelector("span"));
const bar = /** @type {HTMLProgressElement} */ (box.querySelector("progress"));
let expectedUntil = 0;
let timer = 0;

/** @returns {Promise<{text: string, percent: number} | null>} */
async function ask() {
  const response = await fetch(box.dataset.url ?? "", { cache: "no-store" });
  return (await response.json()).under_way;
}

async function look() {
  const now = await ask().catch(() => null);
  const ended = !box.hidden && !now;
  box.hidden = !now;
  if (now) {
    words.textContent = now.text;
    bar.value = now.percent;
    expectedUntil = 0;
  }
  if (ended && "reload" in box.dataset) location.reload();
  clearTimeout(timer);
  if (now || Date.now() < expectedUntil) timer = window.setTimeout(look, EVERY_MS);
}

document.addEventListener("submit", () => {
  expectedUntil = Date.now() + WAIT_FOR_START_MS;
  look();
});
look();
