// House rules as a form, drawn from the game's own description of them.
import { h, iconButton, show } from "../lib/dom.js";
import { equal } from "../lib/equal.js";
import { gettext } from "../lib/words.js";

function numberInput(rule, value, set) {
  const limits = { type: "number", inputmode: "numeric", min: rule.min, max: rule.max, required: !rule.nullable };
  const oninput = ({ target }) => set(target.value === "" ? null : Number(target.value));
  return h("input", { ...limits, value, oninput, placeholder: rule.nullable ? gettext("Off") : null });
}

function ordering(rule, first, set) {
  const list = h("ol.list");
  const draw = (chosen) => {
    const change = (next) => (set(next), draw(next));
    const others = rule.choices.map((each) => each.value).filter((value) => !chosen.includes(value));
    const line = (value, index) => {
      const name = rule.choices.find((each) => each.value === value).label, on = chosen.includes(value);
      const onchange = () => change(on ? chosen.filter((each) => each !== value) : [...chosen, value]);
      const raise = () => change([...chosen.slice(0, index - 1), value, chosen[index - 1], ...chosen.slice(index + 1)]);
      const up = iconButton("up", gettext("Move {name} up", { name }), raise, { disabled: !on || index === 0 });
      return h("li", h("label.row.grow", h("input", { type: "checkbox", checked: on, "data-key": value, onchange }), name), up);
    };
    show(list, [...chosen, ...others].map(line));
  };
  draw(first);
  return list;
}

const CONTROLS = {
  integer: numberInput,
  boolean: (_rule, value, set) => h("input", { type: "checkbox", checked: value, onchange: ({ target }) => set(target.checked) }),
  choice: (rule, value, set) =>
    h("select", { onchange: ({ target }) => set(target.value) }, rule.choices.map((each) => h("option", { value: each.value, selected: each.value === value }, each.label))),
  integers: (rule, values, set) =>
    h(".numbers", rule.choices.map(({ value: key, label }) => h("label.field", label, numberInput(rule, values[key], (number) => set(Object.assign(values, { [key]: number })))))),
  ordering,
};

function ruleRow(rule, rules) {
  const words = h("span.grow", h("b", rule.label), h("small.muted", rule.help));
  const control = CONTROLS[rule.kind](rule, rules[rule.name], (value) => (rules[rule.name] = value));
  if (!rule.choices || rule.kind === "choice") return h("label.rule", words, control);
  return h("details.rule-table", { open: rule.choices.length <= 3 }, h("summary.rule", words), control);
}

/** The element has `rules`, which its inputs keep up to date. Put it in a form, which checks their limits. */
export function rulesForm(game, first, clubRules) {
  // Rules that an earlier release stored lack the newer ones.
  clubRules = clubRules && { ...game.rules, ...clubRules };
  const presets = [
    ...(clubRules && !equal(clubRules, game.rules) ? [{ name: gettext("Club's usual"), rules: clubRules }] : []),
    { name: gettext("Standard"), rules: game.rules },
    ...Object.values(game.presets).map(({ name, rules }) => ({ name: `${game.rule_fields.find((rule) => rule.name in rules).label} · ${name}`, rules })),
    ...Object.values(game.variants ?? {}).map((variant) => ({ ...variant, switches: true })),
  ];
  const chips = h(".wrap", { role: "group", "aria-label": gettext("Presets") }), fields = h(".rules");
  const element = h(".stack", { oninput: () => drawPresets(), onchange: () => drawPresets() }, chips, fields);
  const holds = (rules) => Object.entries(rules).every(([name, value]) => equal(value, element.rules[name]));

  function drawPresets() {
    const standard = (rules) => Object.fromEntries(Object.keys(rules).map((name) => [name, game.rules[name]]));
    const apply = ({ rules, switches }) => fill({ ...element.rules, ...(switches && holds(rules) ? standard(rules) : rules) });
    // Redrawing between a press and its release would lose the tap.
    if (!chips.children.length) chips.append(...presets.map((preset) => h("button.chip", { onclick: () => apply(preset) }, preset.name)));
    presets.forEach(({ rules }, index) => chips.children[index].setAttribute("aria-pressed", holds(rules)));
  }

  function fill(rules) {
    element.rules = JSON.parse(JSON.stringify(rules));
    show(fields, game.rule_fields.map((rule) => ruleRow(rule, element.rules)));
    drawPresets();
  }

  // A browser can't point at a bad value that is folded away.
  element.addEventListener("invalid", ({ target }) => {
    for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }, true);
  fill({ ...game.rules, ...first });
  return element;
}
