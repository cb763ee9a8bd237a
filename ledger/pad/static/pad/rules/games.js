// The rules on the phone, so that it can score with no network. The server stays the judge: these take a round that the
// pad's forms have made legal, and refuse nothing. tests/ledger/pad/test_rules_on_the_phone.py holds them to games/.
import { niugui } from "./niugui.js";
import { niuniu } from "./niuniu.js";
/** @import { Entered, Scores } from "../table/shapes.js" */
/** @import { Game, GameRules, HouseRules, Setting, Settlement } from "./shapes.js" */

export { LIMITS } from "./data.js";

/** @type {Record<string, GameRules | undefined>} A game that isn't here is scored by hand. */
const GAMES = { niugui, niuniu };

/** @type {(game: Game, rules: HouseRules) => HouseRules} Rules that an earlier release stored lack the newer ones. */
const inFull = (game, rules) => ({ ...game.rules, ...rules });

/** @type {(game: Game, rules: HouseRules) => Record<string, any>} A session's `tables`. */
export const tablesUnder = (game, rules) => GAMES[game.key]?.tables(game, inFull(game, rules)) ?? {};

/** @type {(game: Game, cards: string[], rules: HouseRules) => ReturnType<GameRules["evaluate"]> | undefined} As `evaluate/` answers. */
export const evaluate = (game, cards, rules) => GAMES[game.key]?.evaluate(game, cards, inFull(game, rules));

/**
 * @param {Game} game
 * @param {Entered} entered
 * @param {Setting} given
 * @returns {Settlement | null} Null for a round that only the server can read, such as one given by its moves.
 */
export function settle(game, entered, given) {
  const own = GAMES[game.key], setting = { ...given, rules: inFull(game, given.rules) }, out = entered.sitting_out ?? [];
  const places = entered.scores ?? entered.seats, count = places?.length ?? game.max_players + out.length;
  // Whoever holds nothing sits out without being named.
  const playing = [...Array(count).keys()].filter((seat) => !out.includes(seat) && !(places?.[seat] === null && (setting.stacks?.[seat] ?? 1) <= 0));
  if (!entered.scores) return own && !entered.moves ? own.settle(game, entered, setting, playing, count) : null;
  /** @type {Scores} */
  const row = entered.scores, sum = playing.reduce((total, seat) => total + (row[seat] ?? 0), 0);
  const scores = row.map((score, seat) => (playing.includes(seat) ? (score ?? 0 - sum) : null));
  return { scores, outcome: null, facts: {}, due: own?.dueAfterRow(setting, playing, count) ?? setting.due };
}
