// Pages side by side, turned by a swipe, a button or an arrow key.
// The page's number is kept in the address and adds nothing to the history, so Back leaves them all, and returning finds the same one.
import { ask, asked } from "../club/page.js";
import { h, iconButton, show } from "../lib/dom.js";
import { gettext } from "../lib/words.js";

const track = h(".track", { onscroll: follow }), turner = h("nav.turner", { "aria-label": gettext("Pages") }, false);
let current = Math.max(0, (parseInt(asked("page")) || 1) - 1), width = 0;

/** @type {(page: number, smoothly?: boolean) => void} */
function turnTo(page, smoothly = !matchMedia("(prefers-reduced-motion: reduce)").matches) {
  width = track.clientWidth;
  track.scrollTo({ left: page * width, behavior: smoothly ? "smooth" : "auto" });
}

function follow() {
  // Turning the phone moves the track too.
  if (!width || track.clientWidth !== width) return;
  const page = Math.max(0, Math.min(track.children.length - 1, Math.round(track.scrollLeft / width)));
  if (page === current) return;
  current = page;
  ask({ page: page ? String(page + 1) : "" });
  drawTurner();
}

function drawTurner() {
  const pages = [...track.children];
  pages.forEach((page, at) => page.classList.toggle("current", at === current));
  show(
    turner,
    iconButton("back", gettext("Previous page"), () => turnTo(current - 1), { disabled: current === 0 }),
    h("span.grow.dots", { role: "status" }, h("span.unseen", `${current + 1} / ${pages.length}`), pages.map((_page, at) => h("i", { class: at === current && "on", held: false }))),
    iconButton("next", gettext("Next page"), () => turnTo(current + 1), { disabled: current === pages.length - 1 }),
  );
}

/** @param {unknown[]} pages */
export function story(pages) {
  show(track, pages);
  current = Math.min(current, track.children.length - 1);
  drawTurner();
  requestAnimationFrame(() => turnTo(current, false));
  return [track, turner];
}

addEventListener("resize", () => turnTo(current, false));
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey || event.target instanceof HTMLSelectElement || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  turnTo(current + step);
});
