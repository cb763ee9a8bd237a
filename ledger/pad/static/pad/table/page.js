// The session's page. It loads what the seats need, and once they are drawn, the rest.
import { h, icon, iconButton, show, useClubColours } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { Scoring } from "./scoring.js";
import { Table } from "./table.js";
/** @import { restOfPage } from "./rest-of-page.js" */

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [, slug, id] = location.pathname.match(/^\/pad\/([^/]+)\/(\d+)\//) ?? [];
const table = /** @type {import("./shapes.js").Table} */ (new Table(slug, Number(id), draw));
const scoring = new Scoring(table, part("entry"), () => draw({ onlyEntry: true }));
/** @type {ReturnType<typeof restOfPage> | undefined} */
let rest;
/** @type {"not yet" | "asked for" | "failed"} */
let loading = "not yet";
let tab = "", wasClosed = false;

function loadTheRest() {
  loading = "asked for";
  // After the paint, so that the seats don't wait for it.
  setTimeout(async () => {
    const module = await import("./rest-of-page.js").catch(() => void (loading = "failed"));
    rest = module?.restOfPage(table, draw);
    draw();
  });
}

function status() {
  const waiting = table.unsentCount;
  if (table.refusal && !table.sheet) return ["shut-out", gettext("No access")];
  if (!table.reachable) return ["offline", waiting ? gettext("Offline · {count} to send", { count: waiting }) : gettext("Offline")];
  if (!table.admitted || !rest || (table.canScore && !table.gameRules)) return ["closed", gettext("Connecting…")];
  if (waiting && table.queue.trouble) return ["shut-out", gettext("{count} not recorded", { count: waiting })];
  if (waiting) return ["offline", gettext("{count} to send", { count: waiting })];
  if (table.queue.stored.all().length) return ["offline", gettext("Sending…")];
  if (table.session.closed) return ["closed", gettext("Ended")];
  return ["live", table.canScore ? gettext("Live") : gettext("Watching live")];
}

function tabs() {
  const first = table.session.closed ? ["flag", gettext("Results")] : table.canScore ? ["pen", gettext("Score")] : ["people", gettext("Table")];
  const all = { entry: first, sheet: ["sheet", gettext("Sheet")], chart: ["chart", gettext("Chart")] };
  return Object.entries(all).map(([name, [picture, label]]) =>
    h("button", { "aria-pressed": name === tab, "data-key": name, onclick: () => ((tab = name), draw()) }, icon(picture), label),
  );
}

function drawTable() {
  const { closed } = table.session;
  if (!tab || (closed && !wasClosed)) tab = table.canScore || closed ? "entry" : "sheet";
  wasClosed = closed;
  useClubColours(table.club);
  document.title = `${table.title} · ` + gettext("Niutally");
  show(part("title"), table.title);
  part("panes").dataset.tab = tab;
  show(part("actions"), rest?.share(), iconButton("menu", gettext("Menu"), rest?.openMenu, { disabled: !rest }));
  show(part("tabs"), tabs());
  scoring.draw((seating) => rest?.betweenRounds(seating));
}

/** A tap in the form changes neither the sheet nor the chart, which a tablet shows beside it. */
function draw({ onlyEntry = false } = {}) {
  part("panes").hidden = part("tabs").hidden = part("actions").hidden = !table.sheet;
  const [state, words] = status(), banners = part("banners");
  show(part("status"), h("span.dot", { class: state }), h("span.clip", words));
  if (table.sheet) drawTable();
  // A banner that comes or goes during a round would move the keys.
  const entering = Boolean(table.sheet && table.canScore && scoring.begun && tab === "entry");
  banners.style.height = entering ? banners.style.height || `${banners.getBoundingClientRect().height}px` : "";
  if (rest) rest.draw(tab, entering, onlyEntry);
  else if (loading === "failed") show(part("notices"), h("button.notice.error", { disabled: !table.reachable, onclick: () => location.reload() }, gettext("The menu and the sheet didn't load. Tap here once the network is back.")));
  else show(part("notices"), !table.sheet && h("p.empty", gettext("Loading…")));
  if (loading === "not yet" && (table.sheet || table.refusal || !table.reachable)) loadTheRest();
}

addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(`niutally.pending.${table.place}.`)) table.followOtherPages();
  // Another tab has finished the round that this one was in the middle of.
  if (key === `niutally.${scoring.key}` && !newValue && scoring.begun) scoring.keep(null);
});
addEventListener("pageshow", ({ persisted }) => persisted && table.followOtherPages());
addEventListener("hashchange", () => table.join());
addEventListener("online", () => table.admitted || table.refusal || table.join());
table.join();
