// Reading each round aloud (语音播报), by the browser's own speech.
import { recall, remember } from "../lib/storage.js";
import { gettext, language } from "../lib/words.js";
import { rowTitle } from "./round.js";
/** @import { Table } from "./shapes.js" */

/** @type {Record<string, string>} Voices are listed by country, not by script. */
const VOICES = { "zh-hans": "zh-CN", "zh-hant": "zh-TW" };

export const canSpeak = () => "speechSynthesis" in window;
export const isSpeaking = () => canSpeak() && Boolean(recall("speech"));

/** @param {string} words */
function say(words) {
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: VOICES[language] ?? language }));
}

/** Call it in a tap: an iPhone speaks only after one has asked it to. */
export function switchSpeech() {
  remember("speech", !isSpeaking());
  if (isSpeaking()) say(gettext("Each round will be read aloud."));
  else speechSynthesis.cancel();
}

/** @type {(name: string, points: number) => string} In words, since voices skip a plus or a minus. */
function scoreInWords(name, points) {
  if (!points) return gettext("{name} breaks even.", { name });
  return points > 0 ? gettext("{name} wins {points}.", { name, points }) : gettext("{name} loses {points}.", { name, points: -points });
}

/** @param {Table} table Gives a function to call on every change. It reads out a round that has been added at the end, once. */
export function announcer(table) {
  /** @type {{ count: number, last: string } | undefined} */
  let seen;
  return () => {
    const { rows, columns, count } = table.view(), row = rows[rows.length - 1], before = seen;
    // The same before and after the round is sent.
    seen = { count, last: row ? `${Math.floor(Date.parse(table.roundOf(row).played_at) / 1000)} ${row.changes.filter(Boolean)}` : "" };
    if (!before || count <= before.count || seen.last === before.last || !isSpeaking()) return;
    const scores = columns.flatMap((/** @type {{ name: string }} */ { name }, /** @type {number} */ index) => (row.changes[index] === null ? [] : scoreInWords(name, row.changes[index])));
    const round = { number: row.ordinal, outcome: table.roundOf(row).entered.scores ? "" : rowTitle(table, row) };
    say([round.outcome ? gettext("Round {number}: {outcome}.", round) : gettext("Round {number}.", round), ...scores].join(" "));
  };
}
