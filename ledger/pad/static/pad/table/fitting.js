// Sizes the sheet so that no number is cut or runs into the next: smaller type first, then sideways scrolling by whole columns.

const [LARGEST_REM, CROWDED_REM, SMALLEST_REM, GAP_PX] = [1, 0.78, 0.6875, 6];
/** In the head, a total is this much larger than a score, while there is room. */
const HEAD = 1.25;

/**
 * @param {number} room For the players' columns, in pixels.
 * @param {number} count Of columns.
 * @param {number} widest The widest number, in ems.
 * @param {number} rem In pixels.
 * @returns {{ font: number, head: number, column: number, inView: number }} Sizes in pixels.
 */
function fitColumns(room, count, widest, rem) {
  const inView = Math.max(1, Math.min(count, Math.floor(room / (widest * SMALLEST_REM * rem + GAP_PX))));
  const column = room / inView, most = (column - GAP_PX) / widest, usual = rem * (column < 48 ? CROWDED_REM : LARGEST_REM);
  return { font: Math.min(usual, most), head: Math.min(usual * HEAD, most), column, inView };
}

/**
 * @param {HTMLElement} pane It takes the sizes, which so outlast a redraw of the sheet.
 * @param {HTMLElement} sheet
 * @returns {number} How many columns are out of view.
 */
export function fitSheet(pane, sheet) {
  const count = sheet.querySelectorAll("thead th").length - 1;
  if (!sheet.clientWidth) return 0;
  const longest = [...sheet.querySelectorAll(".score, small")].map((each) => each.lastChild?.textContent ?? "").reduce((one, other) => (other.length > one.length ? other : one), "+00");
  const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  pen.font = `700 100px ${getComputedStyle(sheet).fontFamily}`;
  const widest = pen.measureText(longest.replace(/\d/g, "0")).width / 100;
  const lastOrdinal = [...sheet.querySelectorAll("[data-key^=row-]")].pop()?.firstChild?.textContent ?? "";
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const side = Math.max(count > 6 ? 22 : 34, 4 + 0.5 * rem * lastOrdinal.length, sheet.querySelector(".day") ? 2.25 * rem : 0);
  const { font, head, column, inView } = fitColumns(sheet.clientWidth - side, count, widest, rem);
  for (const [name, size] of Object.entries({ side, font, head, column, width: side + column * count })) pane.style.setProperty(`--${name}`, `${size}px`);
  pane.classList.add("fitted");
  return count - inView;
}
