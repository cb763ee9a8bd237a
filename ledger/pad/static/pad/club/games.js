// What a game adds to a player's page. A game that isn't listed gets the figures that every game has.
import { niugui } from "./niugui.js";
import { niuniu } from "./niuniu.js";

/** @import { Figures, OwnFigures } from "./types.js" */

/** @type {Record<string, ((own: any) => Partial<OwnFigures>) | undefined>} */
const GAMES = { niugui, niuniu };

/**
 * @param {Figures} figures
 * @returns {OwnFigures}
 */
export const ownFigures = (figures) => ({ roles: [], partners: [], feats: [], hands: [], rarest: [], ...GAMES[figures.game]?.(figures[figures.game]) });
