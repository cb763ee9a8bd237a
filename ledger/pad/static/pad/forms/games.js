// What the pad needs for each game: its forms, and the few things that depend on a round's shape.
import { byHand } from "./by-hand.js";
import { niugui } from "./niugui.js";
import { niuniu } from "./niuniu.js";

export const GAMES = {
  niugui: { ...niugui, forms: [...niugui.forms, byHand] },
  niuniu: { ...niuniu, forms: [...niuniu.forms, byHand] },
};
