// The evening as a line for each player.
import { h, score, show, svg } from "../lib/dom.js";
import { gettext, listed, signed } from "../lib/words.js";
import { allLevel, placeBadge } from "./ring.js";

const COLOURS = ["#e8912d", "#3b82d6", "#a462d6", "#16a3a3", "#e0598b", "#8a9a25", "#9a6b4a", "#6a6fe0", "#7d8a92", "#d9b514"];
const [WIDTH, HEIGHT, TOP, BOTTOM, RIGHT] = [340, 210, 10, 22, 10];

export const ranked = (lines) => [...lines].sort((one, other) => one.place - other.place);

export const counted = (row) => !row.pending || row.counts;

/** Each column with its colour and its running totals, from before the first row shown. */
export function linesOf({ columns, rows: all }) {
  const rows = all.filter(counted), [first] = rows;
  return columns.map((column, index) => ({
    ...column,
    colour: COLOURS[index % COLOURS.length],
    points: [first?.round ? first.running[index] - (first.changes[index] ?? 0) : 0, ...rows.map((row) => row.running[index])],
  }));
}

function roundStep(span, count) {
  const size = 10 ** Math.floor(Math.log10(Math.max(1, span / count)));
  return [1, 2, 5, 10].map((times) => times * size).find((step) => span / step <= count);
}

/** Round values that take in every point, and zero. */
export function ticksFor(lines) {
  const low = Math.min(-1, ...lines.map((line) => Math.min(...line.points)));
  const high = Math.max(1, ...lines.map((line) => Math.max(...line.points)));
  const step = roundStep(high - low, 6), first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_tick, index) => (first + index) * step);
}

function plot(lines, skipped) {
  const ticks = ticksFor(lines), rounds = lines[0].points.length - 1;
  const left = 10 + 8 * Math.max(...ticks.map((tick) => signed(tick).length));
  const x = (round) => left + ((WIDTH - left - RIGHT) * round) / rounds;
  const y = (value) => TOP + ((HEIGHT - TOP - BOTTOM) * (ticks.at(-1) - value)) / (ticks.at(-1) - ticks[0]);
  const level = (tick) => [
    svg("line", { class: tick ? "grid" : "zero", x1: left, x2: x(rounds), y1: y(tick), y2: y(tick) }),
    svg("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, signed(tick)),
  ];
  const every = roundStep(rounds, 7);
  const marked = [...lines[0].points.keys()].filter((round) => round > 0 && (round + skipped) % every === 0);
  const line = ({ points, colour, player }) =>
    svg(
      "g.line",
      { class: picked !== null && player !== picked && "faint", color: colour },
      svg("polyline", { points: points.map((value, round) => `${x(round).toFixed(1)},${y(value).toFixed(1)}`).join(" ") }),
      svg("circle", { cx: x(rounds), cy: y(points.at(-1)), r: 3.5 }),
    );
  const label = gettext("Running totals: {totals}", { totals: listed(ranked(lines).map((each) => `${each.name} ${signed(each.total)}`)) });
  return svg(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ticks.map(level),
    marked.map((round) => svg("text", { x: x(round), y: HEIGHT - 4, "text-anchor": "middle" }, round + skipped)),
    lines.map(line),
  );
}

/** The player whose line stands out. */
let picked = null;

export function drawChart(place, table) {
  const view = table.view(), lines = linesOf(view);
  const chart = lines[0].points.length > 1 ? plot(lines, view.count - view.rows.length) : h("p.empty", gettext("No rounds yet."));
  const pick = (player) => ((picked = picked === player ? null : player), drawChart(place, table));
  const key = ({ player, place, colour, name, total }) =>
    h("button", { "aria-pressed": player === picked, "data-key": player, onclick: () => pick(player) }, !allLevel(lines) && placeBadge(place), h("span.swatch", { style: { background: colour } }), h("span.grow.clip", name), score(total));
  show(place, h(".panel.stack", chart, h(".legend", { class: lines.length > 5 && "crowded" }, ranked(lines).map(key))));
}
