// A player's running total, night by night. A finger on it reads a night off.
import { h, svg } from "../lib/dom.js";
import { gettext, signed } from "../lib/words.js";
import { dayName } from "./words.js";

/** @import { Day } from "./types.js" */

const [WIDTH, HEIGHT, EDGE] = [320, 110, 7];

/**
 * Where the curve goes in a box, from nothing before the first night. `zero` is the height of nothing.
 * @param {Day[]} history
 * @param {{ left: number, top: number, width: number, height: number }} box
 */
export function curveIn(history, { left, top, width, height }) {
  const values = [0, ...history.map((each) => each.balance)];
  const high = Math.max(1, ...values), low = Math.min(0, ...values);
  const y = (/** @type {number} */ value) => top + (height * (high - value)) / (high - low);
  return { points: values.map((value, index) => [left + (width * index) / (history.length || 1), y(value)]), zero: y(0) };
}

/** @param {Day[]} history */
export function curve(history) {
  const { points, zero } = curveIn(history, { left: EDGE, top: EDGE, width: WIDTH - 2 * EDGE, height: HEIGHT - 2 * EDGE });
  const path = points.map((point) => point.map((each) => each.toFixed(1))).join(" ");
  const dot = svg("circle", { r: 4.5 }), caption = h("figcaption.small");
  const read = (/** @type {number} */ index) => {
    const { day, total, balance } = history[index], [x, y] = points[index + 1];
    dot.setAttribute("cx", x);
    dot.setAttribute("cy", y);
    caption.textContent = gettext("{day}: {total}, making {balance}", { day: dayName(day), total: signed(total), balance: signed(balance) });
  };
  const follow = (/** @type {PointerEvent} */ { clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    read(Math.max(0, Math.min(history.length - 1, Math.round(((clientX - left) / width) * history.length) - 1)));
  };
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": gettext("Running total by night"), onpointerdown: follow, onpointermove: follow },
    svg("polygon", { points: `${path} ${WIDTH - EDGE},${zero}` }),
    svg("line", { x1: EDGE, x2: WIDTH - EDGE, y1: zero, y2: zero }),
    svg("polyline", { points: path }),
    dot,
  );
  read(history.length - 1);
  return h("figure.curve", { held: true }, chart, caption);
}
