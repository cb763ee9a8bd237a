// The sheet on which the scorer checks what was read. Nothing leaves it unconfirmed.
import { card, cardName, isJoker } from "../lib/cards.js";
import { openDialog } from "../lib/dialogs.js";
import { h, icon, show } from "../lib/dom.js";
import { gettext, listed } from "../lib/words.js";
import { takePhoto } from "./button.js";
import { readCards, shrink } from "./photo.js";

/**
 * @typedef {object} Hand What a photo is to fill.
 * @property {number} fewest
 * @property {number} most
 * @property {string[]} elsewhere The cards in other hands.
 * @property {(code: string) => boolean} inDeck
 * @property {(held: string[], allowed: (code: string) => boolean, tap: (code: string) => void) => Element} drawDeck
 * @property {(cards: string[]) => void} hold Gets the cards once they are confirmed.
 */

/** @typedef {{ card: string | null, unsure: boolean, box?: number[], angle?: number }} Slot */

const CORNER_PX = { width: 168, height: 210 };

export class Review {
  /** @param {Hand} hand */
  constructor(hand) {
    this.hand = hand;
    this.dialog = openDialog(gettext("Check the cards"));
    this.dialog.classList.add("photo-review");
    /** @type {HTMLCanvasElement | null} */
    this.picture = null;
    /** @type {Slot[]} */
    this.slots = [];
    /** The slot that a tap on the deck fills, or -1. */
    this.chosen = -1;
    /** What went wrong, if anything. */
    this.trouble = "";
  }

  /** @param {File} file */
  async read(file) {
    const { fewest, most } = this.hand;
    const waiting = h("p.prompt", { role: "status" }, gettext("Reading the photo…"));
    show(this.dialog.body, waiting);
    this.picture = await shrink(file);
    this.slots = [];
    show(this.dialog.body, waiting, this.photo());
    try {
      this.take(await readCards(this.picture, file, fewest === most ? most : null));
    } catch (error) {
      this.trouble = /** @type {Error} */ (error).message;
    }
    while (this.slots.length < most) this.slots.push({ card: null, unsure: false });
    this.chosen = this.nextOpen();
    this.draw();
  }

  /** @param {import("./photo.js").ReadCard[]} found */
  take(found) {
    const { fewest, most, elsewhere, inDeck } = this.hand;
    const codes = found.map((each) => each.card), named = (/** @type {string[]} */ some) => ({ cards: listed(some.map(cardName)) });
    const taken = codes.filter((code) => elsewhere.includes(code)), strange = codes.filter((code) => !inDeck(code));
    this.slots = found
      .filter((each) => this.allows(each.card))
      .slice(0, most)
      .map((each) => ({ card: each.card, unsure: !each.sure || found.length > most, box: each.box, angle: each.angle }));
    this.trouble = [
      found.length === 0 && gettext("No cards found. Show each card's corner, in good light."),
      found.length > 0 && found.length < fewest && gettext("Only {count} of {most} cards found.", { count: found.length, most }),
      taken.length > 0 && gettext("Already in another hand: {cards}.", named(taken)),
      strange.length > 0 && gettext("Not in this table's deck: {cards}.", named(strange)),
    ].filter(Boolean).join(" ");
  }

  /** @param {string} code */
  allows(code) {
    return this.hand.inDeck(code) && !this.hand.elsewhere.includes(code);
  }

  /** An empty slot that must be filled, else the first unsure one, else any empty one. */
  nextOpen() {
    const empty = this.slots.findIndex((slot) => !slot.card), unsure = this.slots.findIndex((slot) => slot.unsure);
    return this.held().length < this.hand.fewest || unsure < 0 ? empty : unsure;
  }

  held() {
    return this.slots.flatMap((slot) => slot.card ?? []);
  }

  /**
   * A card of the deck goes into the chosen slot. One that is in the hand is put back, as in any picker.
   * @param {string} code
   */
  tap(code) {
    const holder = this.slots.findIndex((slot) => slot.card === code);
    Object.assign(this.slots[holder < 0 ? this.chosen : holder], { card: holder < 0 ? code : null, unsure: false });
    this.chosen = holder < 0 ? this.nextOpen() : holder;
    this.draw();
  }

  /** The photo, with a frame round each index that was read. */
  photo() {
    const { picture } = this, canvas = h("canvas.photo", { role: "img", "aria-label": gettext("The photo") });
    if (!picture) return null;
    const scale = 640 / Math.max(picture.width, picture.height);
    Object.assign(canvas, { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) });
    const pen = canvas.getContext("2d");
    pen.scale(scale, scale);
    pen.drawImage(picture, 0, 0);
    for (const { box, unsure } of this.slots) {
      if (!box) continue;
      Object.assign(pen, { strokeStyle: unsure ? "#ff8a00" : "#12b76a", lineWidth: (unsure ? 8 : 4) / scale });
      pen.strokeRect(box[0], box[1], box[2] - box[0], box[3] - box[1]);
    }
    return canvas;
  }

  /** @param {Slot} slot The corner that was read, cut from the photo and set upright. */
  corner({ box, angle = 0 }) {
    const canvas = h("canvas.corner", CORNER_PX), pen = canvas.getContext("2d");
    if (!box || !this.picture) return canvas;
    const [left, top, right, bottom] = box, scale = CORNER_PX.height / (1.3 * Math.max(right - left, bottom - top));
    pen.translate(CORNER_PX.width / 2, CORNER_PX.height / 2);
    pen.rotate((-angle * Math.PI) / 180);
    pen.scale(scale, scale);
    pen.drawImage(this.picture, -(left + right) / 2, -(top + bottom) / 2);
    return canvas;
  }

  /**
   * @param {Slot} slot
   * @param {number} place
   */
  slotButton(slot, place) {
    const { card: code, unsure } = slot;
    const name = code ? cardName(code) : gettext("No card yet");
    const options = { class: unsure && "unsure", "aria-pressed": place === this.chosen, "data-key": `slot-${place}` };
    const onclick = () => ((this.chosen = place), this.draw());
    const label = unsure ? gettext("{card}, to be checked", { card: name }) : name;
    return h("button.read-card", { ...options, "aria-label": label, onclick }, this.slots.some((each) => each.box) && this.corner(slot), code ? card(code) : h("span.card.empty"));
  }

  advice() {
    const unsure = this.slots.filter((slot) => slot.unsure);
    if (this.held().length < this.hand.fewest) return gettext("Tap the missing cards below.");
    if (unsure.some((slot) => isJoker(slot.card))) return gettext("Check each card marked “?”. The coloured joker is the red one.");
    return unsure.length ? gettext("Check each card marked “?”. If one is wrong, tap the right card below.") : gettext("To change a card, tap it.");
  }

  draw() {
    const { hand, dialog } = this, held = this.held();
    const allowed = (/** @type {string} */ code) => this.chosen >= 0 && this.allows(code);
    const confirm = () => dialog.open && (dialog.close(), hand.hold(held));
    show(
      dialog.body,
      h(".read-cards", this.slots.map((slot, place) => this.slotButton(slot, place))),
      // What stands above the deck keeps its height, so that no card moves under a finger.
      Boolean(this.trouble) && h("p.notice.error", { role: "alert" }, this.trouble),
      h("p.muted.small.centre.advice", { role: "status" }, this.advice()),
      hand.drawDeck(held, allowed, (code) => this.tap(code)),
      this.photo(),
      h(
        ".pair",
        h("button.button", { "data-key": "retake", onclick: () => takePhoto((file) => this.read(file)) }, icon("camera"), gettext("Take another")),
        h("button.button.primary", { "data-key": "use-cards", disabled: held.length < hand.fewest, onclick: confirm }, gettext("These are right")),
      ),
    );
  }
}
