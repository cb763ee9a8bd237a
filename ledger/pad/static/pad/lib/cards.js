// Card faces. A card is its API code: "AS", "TD", "RJ".
import { h } from "./dom.js";
import { gettext } from "./words.js";

// U+FE0E keeps a phone from drawing the suit as an emoji.
const SUITS = { S: "♠\ufe0e", H: "♥\ufe0e", C: "♣\ufe0e", D: "♦\ufe0e" };

export const isJoker = (code) => code === "RJ" || code === "BJ";
export const isRed = (code) => code === "RJ" || "HD".includes(code[1]);

export function faceOf(code) {
  return isJoker(code) ? [code === "RJ" ? "大" : "小", "王"] : [code[0].replace("T", "10"), SUITS[code[1]]];
}

export function cardName(code) {
  if (isJoker(code)) return code === "RJ" ? gettext("Red joker") : gettext("Black joker");
  const rank = { rank: faceOf(code)[0] };
  return {
    S: gettext("{rank} of spades", rank),
    H: gettext("{rank} of hearts", rank),
    C: gettext("{rank} of clubs", rank),
    D: gettext("{rank} of diamonds", rank),
  }[code[1]];
}

/** No code gives a card face down. */
export function card(code) {
  if (!code) return h("span.card.back");
  const [rank, suit] = faceOf(code);
  const look = [isRed(code) && "red", isJoker(code) && "joker"].filter(Boolean).join(" ");
  return h("span.card", { class: look, role: "img", "aria-label": cardName(code) }, h("b", rank), h("i", suit));
}

export const cards = (codes) => h("span.cards", codes.map(card));
