// Building the page, and redrawing it in place. Strings always become text nodes, so nothing that a user typed is read as markup.
import { signed } from "./words.js";

const ICONS = new URL("../icons.svg", import.meta.url).pathname;

/**
 * @typedef {object} Made How `h` or `svg` made an element, or last redrew it.
 * @property {string} identity Only an element of the same identity can be redrawn into it.
 * @property {Record<string, EventListener>} handlers By type of event.
 * @property {boolean} held A script keeps this very element, so `show` places it as it is.
 */

/** @type {WeakMap<EventTarget, Made>} */
const made = new WeakMap();

/** @param {Event} event */
const handle = (event) => made.get(/** @type {EventTarget} */ (event.currentTarget))?.handlers[event.type]?.(event);

/** @param {Node} node */
function hold(node) {
  const how = made.get(node);
  if (how) how.held = true;
}

/** @type {(children: any[]) => Node[]} */
function nodesOf(children) {
  const present = children.flat(Infinity).filter((child) => child != null && child !== false);
  // One that has had a place before has been kept since.
  for (const child of present) if (child.parentNode) hold(child);
  return present.map((child) => (child instanceof Node ? child : document.createTextNode(child)));
}

/** @type {(create: (tag: string) => HTMLElement | SVGElement, selector: string, rest: any[]) => any} */
function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag || "div");
  const { held, ...options } = rest[0]?.constructor === Object ? rest.shift() : {};
  /** @type {Made["handlers"]} */
  const handlers = {};
  for (const [name, value] of Object.entries(options)) {
    if (value == null || (value === false && !name.startsWith("aria-"))) continue;
    if (name.startsWith("on")) handlers[name.slice(2)] = value;
    else if (name === "style") for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, setting);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  for (const type of Object.keys(handlers)) element.addEventListener(type, handle);
  if (classes.length) element.classList.add(...classes);
  if (tag === "button" && !options.type) element.setAttribute("type", "button");
  element.append(...nodesOf(rest));
  // A button with other words is another button, and mustn't take over a press that began on the first.
  const key = options["data-key"] ?? options.id ?? (tag === "button" || tag === "a" ? element.textContent : "");
  const toBeFilled = element instanceof HTMLElement && !rest.length;
  made.set(element, { identity: `${selector} ${key}`, handlers, held: held ?? (toBeFilled || ["select", "textarea", "form"].includes(tag)) });
  return element;
}

/**
 * h("button.button.primary", { onclick, "aria-label": … }, "text", [more, children]); null and false are skipped.
 * The option `held` is explained at `show`.
 * @type {(selector: string, ...rest: any[]) => any}
 */
export const h = (selector, ...rest) => build((tag) => document.createElement(tag), selector, rest);

/** @type {typeof h} */
export const svg = (selector, ...rest) => build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, rest);

/** @type {(node: Node) => string | undefined} Nothing for a node that is never redrawn. */
function identityOf(node) {
  if (node instanceof Text) return "text";
  const how = made.get(node);
  return how && !how.held ? how.identity : undefined;
}

/** @type {(old: HTMLElement, fresh: HTMLElement) => void} */
function copyAttributes(old, fresh) {
  // Whether a <details> is open is the reader's choice.
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy refuses a style that is set as an attribute.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
}

/** @type {(old: any, fresh: any) => Node} */
function redraw(old, fresh) {
  const how = made.get(fresh);
  if (how) {
    made.set(old, how);
    for (const type of Object.keys(how.handlers)) old.addEventListener(type, handle);
    copyAttributes(old, fresh);
    if (old instanceof HTMLInputElement && old !== document.activeElement) Object.assign(old, { value: fresh.value, checked: fresh.checked });
    arrange(old, [...fresh.childNodes]);
  } else if (old.data !== fresh.data) old.data = fresh.data;
  return old;
}

/** @type {(parent: Element, nodes: Node[]) => void} */
function arrange(parent, nodes) {
  /** @type {Map<string, Node[]>} */
  const reusable = new Map();
  for (const old of parent.childNodes) {
    const identity = identityOf(old);
    if (identity && !reusable.get(identity)?.push(old)) reusable.set(identity, [old]);
  }
  const wanted = nodes.map((fresh) => {
    const old = reusable.get(identityOf(fresh) ?? "")?.shift();
    return old ? redraw(old, fresh) : fresh;
  });
  const staying = new Set(wanted);
  for (const old of [...parent.childNodes]) if (!staying.has(old)) old.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * Makes `parent` show these children. Where it has an element of the same selector and `data-key`, that one stays and is
 * changed to match, so a press, the focus and a scroll outlast any redraw. Draw as often as you like.
 *
 * The new element is then thrown away, unless it is held. Fields, forms, elements made with no children and those that are
 * drawn into are held. Give `held: true` to any other that you read or change later, and `held: false` to a field that should stay.
 * @type {(parent: any, ...children: any[]) => any}
 */
export function show(parent, ...children) {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && parent.contains(focused) && focused.dataset.key;
  hold(parent);
  arrange(parent, nodesOf(children));
  // A held element takes the old one's place, and so its focus.
  if (key && document.activeElement !== focused) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return parent;
}

/** @type {(element: Element) => unknown} Differs after each redraw of the element. */
export const drawingOf = (element) => made.get(element) ?? element;

/** @param {string} name */
export const icon = (name) => svg("svg.icon", { "aria-hidden": true }, svg("use", { href: `${ICONS}#${name}` }));

/** @type {(name: string, label: string, onclick: unknown, more?: object) => any} */
export const iconButton = (name, label, onclick, more) =>
  h("button.icon-button", { "aria-label": label, title: label, "data-key": label, onclick, ...more }, icon(name));

/** @param {number} number Lets a style sheet shrink a long number to its room. */
export const lengthOf = (number) => ({ "--length": signed(number).length });

/** @param {string} name The same for a name: its rough width in ems, a Chinese character being wider than a letter. */
export const widthOf = (name) => ({ "--wide": [...name].reduce((width, character) => width + (character > "\u2e7f" ? 1 : 0.65), 0) });

/** @param {any} number */
export const score = (number) =>
  h("span.score", { class: number > 0 ? "win" : number < 0 ? "loss" : null, style: lengthOf(number) }, signed(number));

/** @type {(label: unknown, control: unknown) => any} */
export const field = (label, control) => h("label.field", label, control);

/** @type {(label: string, choices: any[][], chosen: unknown, choose: (value: any) => unknown) => any} One of a few: `choices` are pairs of value and label. */
export function segments(label, choices, chosen, choose) {
  const segment = (/** @type {any[]} */ [value, text]) =>
    h("button", { "aria-pressed": value === chosen, "data-key": `${label}:${value}`, onclick: () => choose(value) }, text);
  return h(".segments", { role: "group", "aria-label": label }, choices.map(segment));
}

/** @param {{ red_wins?: boolean }} club */
export function useClubColours(club) {
  document.documentElement.classList.toggle("green-wins", !club.red_wins);
}
