// Each game's part of the page: its `name`, `table`, `controls`, `options`, and words for a `move` and an `outcome`.
import * as niugui from "./niugui.js";
import * as niuniu from "./niuniu.js";

export const GAMES = { niugui, niuniu };
