// On every page: sends the rounds that other tables left on this phone, and shows a link to each table that still has some.
// Once a table's rounds have all gone, the window gets the event "unsent-rounds-sent".
import { Api } from "./lib/api.js";
import { toast } from "./lib/dialogs.js";
import { h, icon, show } from "./lib/dom.js";
import * as storage from "./lib/storage.js";
import { gettext } from "./lib/words.js";
import { signedIn, tablePath, unsentKeys, unsentPlaces } from "./table/access.js";

const RETRY_MS = { away: 4000, held: 15000 };
/** There a banner takes the keys' room and moves them, so only what needs the scorer gets one. */
const atTable = document.body.classList.contains("at-table");
const banner = h(".unsent", { role: "status" });
/** @type {Map<string, string>} How each table's last try ended. */
const outcomes = new Map();
let sending = false, timer = 0;

/** @type {(place: string) => string} */
const pathOf = (place) => tablePath(...place.split("."));

/** A table's own page sends for itself. */
const places = () => unsentPlaces().filter((place) => pathOf(place) !== location.pathname);

/** @param {string} place */
function noticeFor(place) {
  const kept = storage.recall(`table.${place}`), held = outcomes.get(place) === "held";
  const values = { count: unsentKeys(place).length, table: kept?.sheet.session.title || kept?.game.name || gettext("Table") };
  return { href: pathOf(place), held, words: held ? gettext("{table}: {count} not recorded yet. Tap to see why.", values) : gettext("{table}: {count} to send, kept on this phone", values) };
}

function draw() {
  const notices = places().filter((place) => outcomes.has(place)).map(noticeFor).filter(({ held }) => held || !atTable);
  const warning = notices.length > 0 && !atTable && storage.safariWarning();
  show(banner, notices.map(({ href, held, words }) => h("a.notice.row", { href, class: held && "error" }, icon(held ? "warn" : "clock"), h("span.grow", words), icon("next"))), warning && h("p.notice.small", gettext("Open the pad when there is a network, and they go in."), " ", warning));
  if (notices.length) (document.getElementById("banners") ?? document.body).prepend(banner);
  else banner.remove();
}

/** @param {string} place */
async function send(place) {
  const sender = await import("./table/sender.js").catch(() => null);
  if (!sender) return void outcomes.set(place, "away");
  const token = storage.recall(`table.${place}`)?.token, tokens = [...(signedIn ? [null] : []), ...(token ? [token] : [])];
  const outcome = await sender.sendUnsent(place, tokens.map((each) => new Api(`clubs/${place.split(".")[0]}/`, each)), storage, toast);
  outcomes.set(place, outcome);
  if (outcome !== "sent") return;
  outcomes.delete(place);
  toast(gettext("The rounds that were waiting on this phone have been sent."));
  dispatchEvent(new Event("unsent-rounds-sent"));
}

async function sendAll() {
  if (sending || document.hidden) return;
  sending = true;
  clearTimeout(timer);
  // A dead network can take long to say so, and the rounds shouldn't be out of sight meanwhile.
  const slow = setTimeout(() => (places().forEach((place) => outcomes.has(place) || outcomes.set(place, "away")), draw()), 1000);
  try {
    for (const place of places()) await send(place);
  } finally {
    sending = false;
    clearTimeout(slow);
    draw();
    if (places().length) timer = setTimeout(sendAll, places().every((place) => outcomes.get(place) === "held") ? RETRY_MS.held : RETRY_MS.away);
  }
}

for (const event of ["online", "pageshow", "visibilitychange"]) addEventListener(event, sendAll, true);
// The tab that stored a round has the first go at sending it.
addEventListener("storage", ({ key }) => {
  if (!key?.includes(".pending.")) return;
  draw();
  clearTimeout(timer);
  timer = setTimeout(sendAll, RETRY_MS.away);
});
sendAll();
