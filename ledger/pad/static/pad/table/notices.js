// A round that can't be recorded as it is stays on the phone until the scorer has seen why, and chosen.
import { attempt, openDialog } from "../lib/dialogs.js";
import { field, h, icon, show } from "../lib/dom.js";
import { ignoreTapUnderWay } from "../lib/double-taps.js";
import { gettext, listed } from "../lib/words.js";
import { formDialog } from "../parts/form-dialog.js";
import { signedIn } from "./access.js";
import { comparisonView } from "./comparison-view.js";
import { playerSelect } from "./corrections.js";
import { discardEverything, heldChange } from "./held-changes.js";
import { isLocked } from "./lock.js";
import { rulesChanged } from "./queue.js";
import { discard, roundTitle, unsentCard } from "./round.js";

let dialog, shownFor;

const choice = (label, onclick, look = "") => h(`button.button${look}`, { onclick }, label);
const waitingForAccess = () => gettext("Unsent rounds are kept on this phone. They go in once it may keep score here again.");
const discardChoice = (table, item) => choice(gettext("Discard mine"), () => discard(table, item), ".danger");

function clash(table, trouble) {
  const comparison = table.queue.compare(trouble);
  const describe = (round) => ({ title: roundTitle(table, round), at: round.played_at, names: round.players.map((id) => id && table.nameOf(id)), scores: round.scores });
  return comparisonView(comparison, describe, () => (table.queue.accept(comparison), table.send()));
}

/** A tick box for the later rounds that were entered alike, and a function that applies the scorer's choice. */
function deciding(table, item) {
  const alike = table.queue.alike(item), box = h("input", { type: "checkbox", checked: true });
  const decide = (changes) => (table.queue.decide(box.checked ? alike : [item], changes), table.send());
  return [alike.length > 1 && h("label.row", box, gettext("The same for the later rounds entered like this one ({count})", { count: alike.length - 1 })), decide];
}

function seatList(names, sittingOut = []) {
  const line = (name, seat) => h("li", h("span.muted", seat + 1), h("span.clip", name), sittingOut.includes(seat) && h("span.badge", gettext("Out")));
  return h("ol.list.seats-then", names.map(line));
}

function seatsChanged(table, { item }) {
  const { players, sitting_out: sittingOut } = table.sheet.session, columns = table.columns(), [others, decide] = deciding(table, item);
  const giveTo = (ids) => decide({ players: ids, names: ids.map((id) => columns.find((column) => column.player === id).name), keepsPlayers: true });
  const choosePlayers = () => {
    const selects = item.players.map((id) => playerSelect(columns, columns.findIndex((column) => column.player === id)));
    const fields = h(".pair", selects.map((select, seat) => field(gettext("Entered for {name}", { name: item.names[seat] }), select)));
    formDialog(gettext("Who played?"), fields, gettext("Save"), () => {
      const ids = selects.map((select) => Number(select.value));
      if (new Set(ids).size < ids.length) return table.warn(gettext("Choose a different player for each seat.")), false;
      giveTo(ids);
    });
  };
  return [
    h("p", gettext("The seats changed before this round was sent. Whose round is it?")),
    unsentCard(item),
    h(".pair", h("h3", gettext("When you entered it")), h("h3", gettext("Now")), seatList(item.names, item.entered.sitting_out), seatList(players.map((id) => table.nameOf(id)), sittingOut)),
    others,
    choice(gettext("Record for the players as entered"), () => decide({ keepsPlayers: true }), ".primary"),
    players.length === item.players.length && choice(gettext("Record for those in the seats now"), () => giveTo(players)),
    h(".pair", choice(gettext("Choose the players"), choosePlayers), discardChoice(table, item)),
  ];
}

function otherRules(table, { item }) {
  const { rules } = table.sheet.session, changed = rulesChanged(item.rules, rules), [others, decide] = deciding(table, item);
  const labels = table.game.rule_fields.filter(({ name }) => changed.includes(name)).map((rule) => rule.label);
  return [
    h("p", gettext("The house rules changed before this round was sent: {rules}. Which was it played under?", { rules: listed(labels) })),
    unsentCard(item),
    others,
    choice(gettext("The old rules, as shown here"), () => decide({ keepsRules: true })),
    choice(gettext("The new rules"), () => decide({ rules, keepsRules: true })),
    discardChoice(table, item),
  ];
}

function keptRounds(table) {
  return table.queue.shown().map((item) => h(".stack", unsentCard(item), choice(gettext("Discard"), () => discard(table, item), ".quiet.danger")));
}

function sessionClosed(table) {
  const { queue, may } = table;
  const advice = may.amend
    ? gettext("This session has ended, so these rounds are kept on this phone. You may still add them.")
    : gettext("This session has ended, so these rounds are kept on this phone. Ask an admin to open the session and choose Reopen in its menu. They then go in by themselves.");
  return [
    h("p", advice),
    may.amend && choice(gettext("Add them to the ended session"), () => (queue.decide(queue.stored.all(), { late: true }), table.send()), ".primary"),
    may.reopen && !isLocked() && choice(gettext("Reopen"), attempt(() => table.reopen())),
    keptRounds(table),
  ];
}

function otherRefusal(table, { item, problem }) {
  return [h("p.notice.error", problem.message), unsentCard(item), choice(gettext("Try again"), () => table.retry()), discardChoice(table, item)];
}

export function closeNotices() {
  dialog?.close();
  shownFor = undefined;
}

/** The banner for a held-up round. Its dialog opens by itself, but not over a round that is being entered. It follows the session, and closes once it is settled. */
export function notices(table, trouble, entering) {
  const waiting = table.unsentCount;
  if (!trouble) closeNotices();
  if (!trouble) return !table.canScore && waiting > 0 && h("p.notice", waitingForAccess());
  const { kind, item, theirs, mine } = trouble;
  const explain = () => ({ clash, seats: seatsChanged, rules: otherRules, closed: sessionClosed, refused: otherRefusal, change: heldChange })[kind](table, trouble);
  const open = () => (dialog = openDialog(gettext("Not recorded yet"), explain()));
  const about = `${item.key} ${kind}`, rounds = theirs && JSON.stringify([theirs, mine]);
  const banner = h("button.notice.error.row", { onclick: open }, icon("warn"), h("span.grow", gettext("Rounds not recorded yet: {count}. Tap to see why.", { count: waiting })));
  if (entering && !dialog?.open) return banner;
  if (about !== shownFor?.about) (dialog?.close(), open(), ignoreTapUnderWay());
  // Answers given so far last for as long as the rounds compared do.
  else if (dialog.open && (!rounds || rounds !== shownFor.rounds)) show(dialog.body, explain());
  shownFor = { about, rounds };
  return banner;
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
  const why = refusal.byLink && refusal.code !== "club_suspended"
    ? gettext("This link no longer works. Ask whoever keeps score for the new QR code.")
    : refusal.status === 404
      ? refusal.code === "club_not_found" ? gettext("This group has been deleted, or you are no longer in it.") : gettext("This session can't be found, or isn't open to you.")
      : refusal.code === "club_suspended"
        ? refusal.message
        : gettext("Scan this table's QR code, or sign in.");
  const kept = keptRounds(table);
  return h(
    ".page",
    h("p.panel", why),
    !signedIn && h("a.button", { href: `/signin/?next=${encodeURIComponent(location.pathname)}` }, gettext("Sign in")),
    kept.length > 0 && [h("p.notice", waitingForAccess()), kept],
    discardEverything(table),
  );
}
