// Building the page. Strings always become text nodes, so nothing that a user typed is ever read as markup.
import { signed } from "./words.js";

const ICONS = new URL("../icons.svg", import.meta.url).pathname;

const present = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag || "div");
  const options = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(options)) {
    if (value == null || (value === false && !name.startsWith("aria-"))) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((pair) => element.style.setProperty(...pair));
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  if (tag === "button" && !options.type) element.type = "button";
  element.append(...present(rest));
  return element;
}

/** h("button.button.primary", { onclick, "aria-label": … }, "text", [more, children]); null and false are skipped. */
export const h = (selector, ...rest) => build((tag) => document.createElement(tag), selector, rest);

export const svg = (selector, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, rest);

/** Replaces the children. The keyboard's focus stays with whatever has the same `data-key`. */
export function show(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present(children));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return parent;
}

export const icon = (name) => svg("svg.icon", { "aria-hidden": true }, svg("use", { href: `${ICONS}#${name}` }));

export const iconButton = (name, label, onclick, more) =>
  h("button.icon-button", { "aria-label": label, title: label, "data-key": label, onclick, ...more }, icon(name));

/** Lets a style sheet shrink a long number to its room. */
export const lengthOf = (number) => ({ "--length": signed(number).length });

export const score = (number) =>
  h("span.score", { class: number > 0 ? "win" : number < 0 ? "loss" : null, style: lengthOf(number) }, signed(number));

export const field = (label, control) => h("label.field", label, control);

/** One of a few: `choices` are pairs of value and label. */
export function segments(label, choices, chosen, choose) {
  const segment = ([value, text]) =>
    h("button", { "aria-pressed": value === chosen, "data-key": `${label}:${value}`, onclick: () => choose(value) }, text);
  return h(".segments", { role: "group", "aria-label": label }, choices.map(segment));
}

export function useClubColours(club) {
  document.documentElement.classList.toggle("green-wins", !club.red_wins);
}
