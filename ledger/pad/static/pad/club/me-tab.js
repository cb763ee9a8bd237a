// 我的: the member's own record, once they have said which player they are.
import { h, show } from "../lib/dom.js";
import { accountLinks, claimPicker, noClub } from "../people/home-parts.js";
import { apiOf, chosenClub, keepDrawn, part } from "./page.js";
import { record } from "./record.js";

keepDrawn(part("tab"), async (again) => {
  const member = await chosenClub();
  if (!member) return { content: noClub() };
  const api = apiOf(member), { slug, player } = member;
  // At the foot whatever happens above it, since it leads to signing out.
  show(part("account"), h("nav.list", accountLinks(member)));
  return player ? record(api, player, { players: `/pad/${slug}/players/`, slug }, again) : { content: claimPicker(api, again) };
});
