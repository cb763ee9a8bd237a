// 牌桌, the first page: a member's club, or for anyone else the tables that this phone has been at.
import { apiOf, chosenClub, keepDrawn, part } from "./club/page.js";
import { clubTables, recentlySeen, searching } from "./club/tables.js";
import { h, icon, useClubColours } from "./lib/dom.js";
import { gettext } from "./lib/words.js";
import { homeNotices, noClub } from "./people/home-parts.js";
import { signedIn } from "./table/access.js";

const tools = part("tools");

async function home() {
  const member = signedIn && (await chosenClub());
  if (!member) return { content: [signedIn && noClub(), recentlySeen(), tools] };
  const [club, tables, notices] = await Promise.all([apiOf(member).get(""), clubTables(member), homeNotices(member)]);
  const scores = member.role !== "viewer";
  useClubColours(club);
  const content = [
    notices,
    scores && h("a.button.primary.big", { href: `/pad/${member.slug}/new/` }, icon("plus"), gettext("New table")),
    tables.now,
    tools,
    tables.past,
  ];
  return { content };
}

keepDrawn(part("tab"), home, () => [recentlySeen(), tools]).then(() => searching() && part("past")?.scrollIntoView());
