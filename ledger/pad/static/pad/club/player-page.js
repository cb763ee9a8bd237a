// Any player's page, at /pad/{slug}/players/{id}/ for members and at /standings/{secret}/players/{id}/ for the public.
import { Api } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { remember } from "../lib/storage.js";
import { keepDrawn, part, query } from "./page.js";
import { record } from "./record.js";
import { nameOf } from "./words.js";

const [, area, key, , id] = location.pathname.split("/");
const slug = area === "pad" ? key : undefined;
const api = new Api(slug ? `clubs/${slug}/` : `standings/${key}/`);

keepDrawn(part("tab"), async (again) => {
  const page = await record(api, Number(id), { players: `/${area}/${key}/players/`, slug }, again);
  const { club_name, game, period } = page.ranking;
  if (slug) remember("club", slug);
  document.title = `${nameOf(page.figures.standing)} · ${club_name}`;
  show(part("club-name"), h("span.clip", club_name));
  part("back").setAttribute("href", `${slug ? "/ranking/" : `/standings/${key}`}?${query({ club: slug, game, period: period.key })}`);
  return page;
});
