// Adding players: tap one whom the club knows, or type new names.
import { toast } from "../lib/dialogs.js";
import { h, show } from "../lib/dom.js";
import { gettext } from "../lib/words.js";

const MOST_SHOWN = 16;

export const nameOf = (player) => (player.label ? `${player.name} (${player.label})` : player.name);
export const referenceTo = (player) => (player.id ? { id: player.id } : { name: player.name });

const plain = (name) => name.normalize("NFKC").toLowerCase().trim();
export const sameName = (one, other) => plain(one.name) === plain(other.name);

/** While an input method is composing, Enter belongs to it. Safari says so only by the key code. */
export const isEnter = (event) => event.key === "Enter" && !event.isComposing && event.keyCode !== 229;

/** Commas part names. So do spaces beside Chinese characters, once one lies between two of them. */
function namesIn(text) {
  const spaced = /\p{Script=Han}\s+\p{Script=Han}/u.test(text);
  const parted = spaced ? text.replace(/(\p{Script=Han})\s+|\s+(?=\p{Script=Han})/gu, "$1,") : text;
  return parted.split(/[,，、;；\n]/).map((name) => name.trim()).filter(Boolean);
}

export class PlayerPicker {
  /** `seated()` gives the players so far. With `remove`, their chips stay where they are, and a second tap unseats. */
  constructor(known, seated, add, remove) {
    Object.assign(this, { known, seated, add, remove, chips: h(".wrap", { role: "group", "aria-label": gettext("Known players") }) });
    const onkeydown = (event) => isEnter(event) && (event.preventDefault(), this.addTyped());
    const words = { placeholder: gettext("Type a name, or several"), "aria-label": gettext("Player's name") };
    this.input = h("input", { ...words, autocomplete: "off", enterkeyhint: "next", onkeydown, oninput: () => this.draw() });
    const button = h("button.button.compact", { onclick: () => (this.addTyped(), this.input.focus()) }, gettext("Add"));
    this.element = h(".stack", h(".row", this.input, button), this.chips);
    this.draw();
  }

  isSeated(player) {
    return this.seated().some((each) => (player.id ? each.id === player.id : plain(nameOf(each)) === plain(player.name)));
  }

  /** False if a name fits several people. That one stays in the box, above those it fits. */
  addTyped() {
    const unsure = namesIn(this.input.value).filter((name) => {
      const fits = this.known.filter((each) => [each, ...(each.aliases ?? [])].some((alias) => plain(alias.name) === plain(name)));
      const player = fits[0] ?? { name };
      if (fits.length > 1) toast(gettext("Several players are called {name}. Tap the right one.", { name }));
      else if (this.isSeated(player)) toast(gettext("{name} is already seated.", { name }));
      else this.add(player);
      return fits.length > 1;
    });
    this.input.value = unsure.join(", ");
    this.draw();
    return !unsure.length;
  }

  draw() {
    const typed = namesIn(this.input.value), wanted = plain(typed[typed.length - 1] ?? "");
    const offered = this.known.filter((player) => (this.remove || !this.isSeated(player)) && plain(nameOf(player)).includes(wanted));
    const choose = (player) => {
      this.input.value = typed.slice(0, -1).join(", ");
      this.addTyped();
      if (this.isSeated(player)) this.remove?.(player);
      else this.add(player);
      this.draw();
    };
    const chip = (player) =>
      h("button.chip", { "aria-pressed": this.isSeated(player), "data-key": player.id, onclick: () => choose(player) }, h("span.clip", nameOf(player)));
    show(this.chips, offered.slice(0, MOST_SHOWN).map(chip), offered.length > MOST_SHOWN && h("span.muted.small", gettext("Type to find others.")));
  }
}
