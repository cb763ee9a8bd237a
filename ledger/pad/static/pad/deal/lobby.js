// Dealing a round, and finding the session's earlier ones.
import { attempt } from "../lib/dialogs.js";
import { h, icon, show } from "../lib/dom.js";
import { clockTime, gettext } from "../lib/words.js";
import { dealingOff } from "../table/access.js";
import { dealPage, tableAccess, where } from "./access.js";
import { startDeal } from "./ending.js";
import { GAMES } from "./games.js";

const main = document.getElementById("main");

/** Those whom the session rests, then the last seats while there are too many. */
function resting(session, game) {
  const able = session.totals.filter(({ seat, holding }) => seat !== null && holding !== 0 && !session.sitting_out.includes(seat));
  return [...session.sitting_out, ...able.slice(session.tables.max_players ?? game.max_players).map((line) => line.seat)];
}

function dealing(table, session, games) {
  const panel = h("section.panel.stack");
  let chosen = { sitting_out: resting(session, games.find((game) => game.key === session.game)) };
  const choose = (change) => ((chosen = { ...chosen, ...change }), draw());
  const toggle = (seat) => {
    const out = chosen.sitting_out;
    const banker = chosen.banker === seat ? undefined : chosen.banker;
    choose({ sitting_out: out.includes(seat) ? out.filter((other) => other !== seat) : [...out, seat], banker });
  };
  const chip = ({ seat, name, holding }) => {
    const plays = holding !== 0 && !chosen.sitting_out.includes(seat);
    return h("button.chip", { "aria-pressed": plays, disabled: holding === 0, "data-key": seat, onclick: () => toggle(seat) }, plays && icon("check"), h("span.clip", name));
  };
  const deal = attempt(() => startDeal(table.api, { ...chosen, setup: session.setup }));
  const draw = () =>
    show(
      panel,
      h("p", gettext("No deck, or new to the game? Each player scans a code and plays on their own phone. The referee deals, checks every move and keeps the score.")),
      h("h3", gettext("Who plays this round")),
      h(".wrap", session.totals.filter((line) => line.seat !== null).map(chip)),
      GAMES[session.game].options(session, chosen, choose),
      h("button.button.primary.big", { onclick: deal }, icon("cards"), gettext("Start the round")),
    );
  return draw();
}

function earlier({ id, round, ordinal, started_at: started }) {
  const what = ordinal ? gettext("Round {number}", { number: ordinal }) : round ? gettext("Voided") : gettext("Abandoned");
  return h("a", { href: dealPage(id) }, h("span.grow", { class: !ordinal && "muted" }, what), h("span.muted.small", clockTime(started)), icon("next"));
}

async function start() {
  const table = await tableAccess();
  if (!table) return show(main, h("p.notice", gettext("To play, scan your seat's QR code on the scorer's phone.")));
  const paths = [where.session, `${where.session}deals/?order=newest`, "/games/"];
  const [session, { results }, games] = await Promise.all(paths.map((path) => table.api.get(path)));
  const running = results.find((deal) => !deal.ended_at), ended = results.filter((deal) => deal.ended_at);
  const offer = table.canScore && !session.closed && !dealingOff ? dealing(table, session, games.results) : h("p.notice", gettext("No refereed round is being played."));
  show(
    main,
    running ? h("a.button.primary.big", { href: dealPage(running.id) }, icon("cards"), gettext("Go to the round in play")) : offer,
    ended.length > 0 && h("section.stack", h("h3", gettext("Earlier deals")), h(".list", ended.map(earlier))),
  );
}

// Coming back from a deal must not show the page as it was left.
addEventListener("pageshow", (event) => event.persisted && location.reload());
start().catch((error) => show(main, h("p.notice.error", error.message)));
