// Keeps #figures current by asking for the page again, more often while the statistics are catching up.
import { drawCharts } from "./charts.js";

let figures = document.getElementById("figures");
let shown = figures?.outerHTML;

async function refresh() {
  const answer = await fetch(location.href);
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("figures");
  // Another tab may have signed out, or switched to another club.
  if (fresh?.dataset.club !== figures.dataset.club || fresh.outerHTML === shown) return;
  shown = fresh.outerHTML;
  figures.replaceWith(fresh);
  figures = fresh;
  drawCharts();
}

function keepCurrent() {
  setTimeout(async () => {
    const inUse = figures.querySelector("select:focus") || !getSelection().isCollapsed;
    if (!document.hidden && !inUse) await refresh().catch(() => {});
    keepCurrent();
  }, "catchingUp" in figures.dataset ? 3000 : 15000);
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-at-once] select")) target.form.submit();
});

if (figures) {
  drawCharts();
  new MutationObserver(drawCharts).observe(document.documentElement, { attributeFilter: ["class"] });
  keepCurrent();
}
