// A night's own page, at /pad/{slug}/nights/{id}/: its result, and the way to each of its tables.
import { Api } from "../lib/api.js";
import { h, icon, score, show, useClubColours } from "../lib/dom.js";
import { remember } from "../lib/storage.js";
import { gettext, pgettext } from "../lib/words.js";
import { medal } from "./choosing.js";
import { awardFor } from "./honours.js";
import { keepDrawn, part, query } from "./page.js";
import { dayName, nameOf } from "./words.js";

/** @import { Board, Figures, Standing } from "../../nights/shapes.js" */
/** @typedef {{ tables: { name: string }[], plan: number[][][], schedule: { number: number, final: boolean, sessions: { table: number, session: number }[] }[] }} Night */

const [, , slug, , id] = location.pathname.split("/");
const api = new Api(`clubs/${slug}/`);

/** @type {(board: Board, line: Figures, name: string, notes: unknown[]) => unknown[]} */
function placed(board, line, name, notes) {
  const byPoints = board.ranking === "match_points";
  const detail = [...notes, byPoints && [gettext("Match points"), line.match_points].join(" "), byPoints && [gettext("Opponents' points"), line.opponents_points].join(" ")];
  return [medal(line.place), h("span.grow", h("b", name), h("small.muted", detail.filter(Boolean).join(" · "))), score(line.total)];
}

/** @type {(board: Board, line: Standing) => HTMLElement} */
function playerRow(board, line) {
  const notes = [line.team, line.cut_after && gettext("Cut after seating {number}", { number: line.cut_after }), line.substitute_for.length && pgettext("night", "Substitute")];
  return h("a", { href: `/pad/${slug}/players/${line.player}/?${query({ game: board.game })}` }, placed(board, line, nameOf(line), notes));
}

/** @type {(board: Board, night: Night) => unknown[]} */
function seatings(board, { tables, plan, schedule }) {
  const names = new Map(board.standings.map((line) => [line.player, nameOf(line)]));
  return schedule.map(({ number, final, sessions }) => {
    const rows = sessions.map(({ table, session }) => {
      const seated = plan[number - 1][table - 1].map((player) => names.get(player)).filter(Boolean);
      return h("a", { href: `/pad/${slug}/${session}/` }, h("span.grow", h("b", tables[table - 1].name), h("small.muted", seated.join(" · "))), icon("next"));
    });
    const title = final ? gettext("The final") : gettext("Seating {number} of {count}", { number, count: schedule.length });
    return rows.length > 0 && h("details.folded", { id: `seating-${number}` }, h("summary", h("span.grow", title)), h(".list.lines", rows));
  });
}

/** @type {(title: string, rows: unknown[]) => unknown} */
const section = (title, rows) => rows.length > 0 && h("section.stack", h("h3", title), h(".list.lines", rows));

keepDrawn(part("tab"), async () => {
  /** @type {[Board, Night]} */
  const [board, night] = await Promise.all([api.get(`nights/${id}/board/`), api.get(`nights/${id}/`)]);
  const scored = board.standings.some((line) => line.rounds || line.total);
  const winners = board.ended_at ? board.standings.filter((line) => line.place === 1 && line.rounds) : [];
  const status = !board.ended_at ? gettext("Standings") : board.corrected ? gettext("Corrected result") : gettext("Final standings");
  remember("club", slug);
  useClubColours(board);
  document.title = board.title;
  show(part("club-name"), h("span.clip", board.club_name));
  const content = [
    h(
      "section.felt.record",
      h("h2", board.title),
      h("p.small", [dayName(board.day, "short"), board.start_time, board.place].filter(Boolean).join(" · ")),
      winners.length > 0 && h("p", h("span.badge.gold", awardFor(1)), " ", h("b", winners.map(nameOf).join(" · "))),
    ),
    scored ? section(status, board.standings.map((line) => playerRow(board, line))) : h("p.panel.empty", gettext("Checked in: {count}", { count: board.standings.length })),
    scored && section(gettext("Teams"), board.teams.map((team) => h("div", placed(board, team, team.name, [])))),
    seatings(board, night),
  ];
  return { content };
});
