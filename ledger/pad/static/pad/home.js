// 牌桌, the first page: a member's club, or for anyone else the tables that this phone has been at.
import { clubNights } from "./club/nights.js";
import { apiOf, chosenClub, keepDrawn, part } from "./club/page.js";
import { endingYear, reviewLink } from "./club/review-link.js";
import { clubTables, recentlySeen, searching } from "./club/tables.js";
import { copies } from "./lib/copies.js";
import { h, icon, useClubColours } from "./lib/dom.js";
import { gettext } from "./lib/words.js";
import { homeNotices, noClub } from "./people/home-parts.js";
import { signedIn } from "./table/access.js";

const tools = part("tools");

/** @param {import("./club/types.js").Member} member */
async function yearsEnd(member) {
  const year = endingYear();
  /** @type {import("./club/types.js").Period[]} */
  const periods = year ? (await apiOf(member).get("ranking/?period=today")).periods : [];
  return reviewLink(member.slug, periods.find(({ key }) => key === `year-${year}`));
}

/** @param {() => void} again */
async function home(again) {
  const member = signedIn && (await chosenClub());
  if (!member) return { content: [signedIn && noClub(), recentlySeen(), tools] };
  const newTable = member.role !== "viewer" && h("a.button.primary.big", { href: `/pad/${member.slug}/new/` }, icon("plus"), gettext("New table"));
  // Offline, the tables worth listing are those that this phone can open.
  if (copies.since) return { content: [newTable, recentlySeen(), tools], note: gettext("Offline. You can still start a table and keep score.") };
  const [club, tables, notices, nights, review] = await Promise.all([apiOf(member).get(""), clubTables(member), homeNotices(member), clubNights(member, again), yearsEnd(member)]);
  useClubColours(club);
  const content = [
    notices,
    newTable,
    tables.now,
    review,
    tools,
    nights,
    tables.past,
  ];
  return { content };
}

keepDrawn(part("tab"), home, () => [recentlySeen(), tools]).then(() => searching() && part("past")?.scrollIntoView());
