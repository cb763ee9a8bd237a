// A round that the server refused stays on the phone until the scorer has seen why, and chosen.
import { reseated } from "../forms/games.js";
import { attempt, openDialog } from "../lib/dialogs.js";
import { h, icon, show } from "../lib/dom.js";
import { clockTime, gettext, listed } from "../lib/words.js";
import { writing } from "../parts/form-dialog.js";
import { reopen } from "./menu.js";
import { discard, roundScores, roundTitle, unsentCard } from "./round.js";
import { openSeats } from "./seats.js";

let dialog, shownFor;

const choice = (label, onclick, look = "") => h(`button.button${look}`, { onclick }, label);
const waitingForAccess = () => gettext("Unsent rounds are kept on this phone. They go in once it may keep score here again.");
const discardChoice = (table, item) => choice(gettext("Discard mine"), () => discard(table, item), ".danger");

function numberTaken(table, item, { round }) {
  const { queue } = table;
  const keepBoth = () => (queue.amend(item, { number: table.session.next_round }), queue.retry());
  const replace = writing(async (key) => {
    const body = { ...item.entered, players: item.players.map((id) => ({ id })), reason: gettext("Replaced by another phone's entry") };
    await table.write("put", `rounds/${round.number}/`, body, { key, version: round.version });
    queue.remove(item);
    queue.retry();
  });
  const theirs = h(".row", h("b.grow.clip", roundTitle(table, round)), round.voided && h("span.badge", gettext("Voided")), h("span.muted.small", clockTime(round.played_at)));
  return [
    h("p", gettext("Another phone entered a round first. Is yours the same round, or another?")),
    [h("h3", gettext("On the sheet")), h(".panel.stack", theirs, roundScores(table, round))],
    [h("h3", gettext("On this phone")), unsentCard(item)],
    replace.error,
    choice(gettext("Another round: keep both"), keepBoth),
    choice(gettext("The same round: keep theirs"), () => (queue.remove(item), queue.retry())),
    !round.voided && round.players.length === item.players.length && choice(gettext("The same round: use mine"), replace),
  ];
}

function seatList(names, sittingOut) {
  const line = (name, seat) => h("li", h("span.place", seat + 1), h("span.clip", name), sittingOut.includes(seat) && h("span.badge", gettext("Out")));
  return h("ol.list.seats-then", names.map(line));
}

function setupChanged(table, item) {
  const { queue, session } = table;
  const { players, rules, setup } = session, names = players.map((id) => table.nameOf(id));
  const send = (changesFor) => () => {
    for (const each of queue.alike(item)) {
      const changes = changesFor(each);
      if (changes) queue.amend(each, { setup, players, names, rules, due: undefined, ...changes });
    }
    queue.retry();
  };
  const missing = (round) => round.names.filter((_name, seat) => !round.entered.sitting_out.includes(seat) && !players.includes(round.players[seat]));
  const followPlayers = (round) => {
    if (missing(round).length) return null;
    const { entered, spread } = reseated(session.game, round.entered, round.players.map((id) => players.indexOf(id)), players.length);
    return { entered, scores: round.scores && spread(round.scores) };
  };
  const changedRules = table.game.rule_fields.filter(({ name }) => JSON.stringify(item.rules[name]) !== JSON.stringify(rules[name]));
  const gone = missing(item), moved = String(players) !== String(item.players), count = queue.alike(item).length;
  return [
    h("p", gettext("The seats or the rules changed before this round was sent. Whose round is it?")),
    unsentCard(item),
    h(".pair", h("h3", gettext("When you entered it")), h("h3", gettext("Now")), seatList(item.names, item.entered.sitting_out), seatList(names, session.sitting_out)),
    changedRules.length > 0 && h("p.notice", gettext("It will be scored by the new rules, which differ in: {rules}", { rules: listed(changedRules.map((rule) => rule.label)) })),
    count > 1 && h("p.notice", gettext("Your choice of players applies to all {count} rounds entered with these seats.", { count })),
    gone.length
      ? [h("p.notice", gettext("To record it as entered, first seat again: {names}", { names: listed(gone) })), choice(gettext("Seats"), () => openSeats(table))]
      : choice(gettext("Record for the players as entered"), send(followPlayers), ".primary"),
    moved && players.length === item.players.length && choice(gettext("Record for those in the seats now"), send(() => ({}))),
    discardChoice(table, item),
  ];
}

function keptRounds(table) {
  return table.queue.shown().map((item) => h(".stack", unsentCard(item), choice(gettext("Discard"), () => discard(table, item), ".quiet.danger")));
}

function sessionClosed(table) {
  const advice = gettext("This session has ended, so these rounds are kept on this phone. Ask an admin of the club to open the session and choose Reopen in its menu. They then go in by themselves.");
  return [h("p", advice), table.isAdmin && choice(gettext("Reopen"), attempt(() => reopen(table)), ".primary"), keptRounds(table)];
}

function otherRefusal(table, item, problem) {
  return [h("p.notice.error", problem.message), unsentCard(item), choice(gettext("Try again"), () => table.queue.retry()), discardChoice(table, item)];
}

/** The banner for a held-up round. Its dialog opens by itself, follows the session, and closes once it is settled. */
export function notices(table) {
  const { item, problem } = table.queue.trouble ?? {};
  const about = item && `${item.key} ${item.number} ${problem.code}`;
  const explain = { round_taken: numberTaken, stale_setup: setupChanged, session_closed: sessionClosed }[problem?.code] ?? otherRefusal;
  const open = () => (dialog = openDialog(gettext("Not recorded yet"), explain(table, item, problem)));
  if (about !== shownFor) {
    dialog?.close();
    if (item) open();
  } else if (dialog?.open) show(dialog.body, explain(table, item, problem));
  shownFor = about;
  const words = gettext("Rounds not recorded yet: {count}. Tap to see why.", { count: table.queue.shown().length });
  if (!table.canScore && table.queue.shown().length) return h("p.notice", waitingForAccess());
  return item && h("button.notice.error.row", { onclick: open }, icon("warn"), h("span.grow", words));
}

/** So that nobody enters by hand a round that the referee is about to record. */
export function dealNotice({ deal, session }) {
  const words = gettext("A refereed round is being played");
  return deal && !session.closed && h("a.notice.row", { href: `deals/${deal}/` }, icon("cards"), h("span.grow", words), icon("next"));
}

/** In place of the table, while it can't be shown. */
export function shutOut(table) {
  const { refusal, reachable } = table;
  if (!refusal) return h("p.empty", reachable ? gettext("Loading…") : gettext("The server can't be reached. Check the network and try again."));
  const why = refusal.byLink
    ? gettext("This link no longer works. Ask whoever keeps score for the new QR code.")
    : refusal.status === 404
      ? gettext("None of your clubs has this session.")
      : gettext("Scan this table's QR code, or sign in.");
  const kept = keptRounds(table);
  return h(
    ".page",
    h("p.panel", why),
    h("a.button", { href: `/signin/?next=${encodeURIComponent(location.pathname)}` }, gettext("Sign in")),
    kept.length > 0 && [h("p.notice", waitingForAccess()), kept],
  );
}
