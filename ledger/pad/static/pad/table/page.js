// The session's page: the table, the sheet and the chart.
import { h, icon, iconButton, show, useClubColours } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { chartPane } from "./chart.js";
import { guardLeaving } from "./leaving.js";
import { openMenu } from "./menu.js";
import { closeNotices, dealNotice, notices, shutOut } from "./notices.js";
import { Scoring } from "./scoring.js";
import { openShare } from "./share.js";
import { drawSheet } from "./sheet.js";
import { Table } from "./table.js";

const part = (id) => document.getElementById(id);
const [, slug, id] = location.pathname.match(/^\/pad\/([^/]+)\/(\d+)\//);
const table = new Table(slug, Number(id), draw);
const scoring = new Scoring(table);
const drawn = {};
let tellNight = () => {};
let tab, lastTab, wasClosed;

/** Redrawing under a finger loses the tap, so a part is left alone while what it shows is the same. */
function redraw(name, shows, paint) {
  const now = JSON.stringify(shows);
  if (drawn[name] !== now) paint(part(name));
  drawn[name] = now;
}

function status() {
  const waiting = table.queue.shown().length;
  if (table.refusal && !table.sheet) return ["shut-out", gettext("No access")];
  if (!table.reachable) return ["offline", waiting ? gettext("Offline · {count} to send", { count: waiting }) : gettext("Offline")];
  if (!table.admitted) return ["closed", gettext("Connecting…")];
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

function draw() {
  part("panes").hidden = part("tabs").hidden = part("actions").hidden = !table.sheet;
  const [state, words] = status();
  redraw("status", words, (place) => show(place, h("span.dot", { class: state }), words));
  if (!table.sheet) return redraw("notices", [table.refusal, table.reachable, table.queue.shown()], (place) => (closeNotices(), show(place, shutOut(table))));
  const { session, queue } = table, trouble = table.admitted && table.canScore && queue.trouble;
  if (!tab || (session.closed && !wasClosed)) tab = table.canScore || session.closed ? "entry" : "sheet";
  wasClosed = session.closed;
  useClubColours(table.club);
  document.title = `${table.title} · ` + gettext("Niutally");
  part("title").textContent = table.title;
  part("panes").dataset.tab = tab;
  redraw("actions", table.canScore, (place) =>
    show(place, table.canScore && iconButton("qr", gettext("Share"), () => openShare(table)), iconButton("menu", gettext("Menu"), () => openMenu(table))),
  );
  redraw("tabs", [tab, session.closed, table.canScore], (place) => show(place, tabs()));
  redraw("notices", [trouble, (trouble || !table.canScore) && [queue.shown(), session], table.deal, session.closed], (place) =>
    show(place, notices(table, trouble), dealNotice(table)),
  );
  tellNight();
  scoring.draw();
  const { columns, rows } = table.view(), scores = [columns, rows.map((row) => [row.changes, row.counts, row.pending?.key, row.round?.version, row.round?.number])];
  redraw("chart", scores, (place) => show(place, chartPane(table)));
  redraw("sheet", [scores, tab], (place) => drawSheet(place, table, tab !== lastTab));
  lastTab = tab;
}

part("entry").append(scoring.element);
addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(`niutally.pending.${table.place}.`)) table.followOtherPages();
  // Another tab has finished the round that this one was in the middle of.
  if (key === `niutally.draft.${table.place}` && !newValue && table.entry.started) (table.entry.reset(), draw());
});
addEventListener("pageshow", ({ persisted }) => persisted && table.followOtherPages());
addEventListener("hashchange", () => table.join());
addEventListener("online", () => table.admitted || table.refusal || table.join());
guardLeaving(table);
draw();
table.join();
// Fetched apart, since the pad must work offline without it.
import("../../nights/strip.js").then(({ nightStrip }) => (tellNight = nightStrip(table, part("notices")))(), () => {});
