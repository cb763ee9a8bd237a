// Sizes the sheet so that no number is cut or runs into the next: smaller type first, then sideways scrolling by whole columns.

const [LARGEST_PX, SMALLEST_PX, GAP_PX] = [16, 11, 6];
/** In the head, a total is this much larger than a score, while there is room. */
const HEAD = 1.25;

/**
 * @param {number} room For the players' columns, in pixels.
 * @param {number} count Of columns.
 * @param {number} widest The widest number, in ems.
 * @returns {{ font: number, head: number, column: number, inView: number }} Sizes in pixels.
 */
function fitColumns(room, count, widest) {
  const inView = Math.max(1, Math.min(count, Math.floor(room / (widest * SMALLEST_PX + GAP_PX))));
  const column = room / inView, most = (column - GAP_PX) / widest, usual = column < 48 ? 12.5 : LARGEST_PX;
  return { font: Math.min(usual, most), head: Math.min(usual * HEAD, most), column, inView };
}

/**
 * @param {HTMLElement} sheet
 * @returns {number} How many columns are out of view.
 */
export function fitSheet(sheet) {
  const count = sheet.querySelectorAll("thead th").length - 1;
  if (!sheet.clientWidth) return 0;
  const longest = [...sheet.querySelectorAll(".score, small")].map((each) => each.lastChild?.textContent ?? "").reduce((one, other) => (other.length > one.length ? other : one), "+00");
  const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  pen.font = `700 100px ${getComputedStyle(sheet).fontFamily}`;
  const widest = pen.measureText(longest.replace(/\d/g, "0")).width / 100;
  const lastOrdinal = [...sheet.querySelectorAll("[data-key^=row-]")].pop()?.firstChild?.textContent ?? "";
  const side = Math.max(count > 6 ? 22 : 34, 4 + 8 * lastOrdinal.length, sheet.querySelector(".day") ? 36 : 0);
  const { font, head, column, inView } = fitColumns(sheet.clientWidth - side, count, widest);
  for (const [name, size] of Object.entries({ side, font, head, column, width: side + column * count })) sheet.style.setProperty(`--${name}`, `${size}px`);
  sheet.classList.add("fitted");
  return count - inView;
}
