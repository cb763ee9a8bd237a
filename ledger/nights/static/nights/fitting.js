// Nobody scrolls a projector: a list gets the largest type that fits, and turns pages if even the smallest doesn't.
import { show } from "../pad/lib/dom.js";

export const projector = matchMedia("(min-width: 900px) and (min-height: 500px)");

const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** Sizes are in pixels of a 1080-line screen. Gives the number of pages. */
export function fit(box, items, { largest, smallest }, turn) {
  show(box, items);
  box.style.fontSize = "";
  if (!projector.matches) return 1;
  const scale = Math.min(innerHeight / 1080, innerWidth / 1440);
  const shrinkTo = (least) => {
    for (let size = largest; size >= least; size -= size > 48 ? 4 : size > 30 ? 2 : 1) {
      box.style.fontSize = `${size * scale}px`;
      if (!overflows(box)) return true;
    }
    return false;
  };
  if (shrinkTo(smallest)) return 1;
  const edge = box.getBoundingClientRect();
  const inside = ({ bottom, right }) => bottom <= edge.bottom + 1 && right <= edge.right + 1;
  const room = Math.max(1, items.filter((item) => inside(item.getBoundingClientRect())).length);
  const pages = Math.ceil(items.length / room), each = Math.ceil(items.length / pages);
  show(box, items.slice((turn % pages) * each, (turn % pages + 1) * each));
  // Each page is sized by itself, since one may have more long names than another.
  shrinkTo(smallest / 2);
  return pages;
}
