// Where this page is, and the credentials that this phone has for it.
import { Api, newKey } from "../lib/api.js";
import { forget, keysUnder, recall, remember } from "../lib/storage.js";
import { credentials, signedIn } from "../table/access.js";

const [, , slug, sessionId, , dealId] = location.pathname.split("/");
const KEPT_FOR_MS = 3 * 24 * 3600 * 1000;
const seatKey = (id) => `seat.${slug}.${id}`;

export const where = { slug, session: `sessions/${sessionId}/`, deal: `deals/${dealId}/`, id: Number(dealId) };
export const tablePage = `/pad/${slug}/${sessionId}/`;
export const dealPage = (id) => `${tablePage}deals/${id}/`;
export const clubApi = (token) => new Api(`clubs/${slug}/`, token);

/** The table's link or the signed-in member, as { api, canScore }. Null for a phone that has only a seat. */
export async function tableAccess() {
  const tokens = credentials(`${slug}.${sessionId}`).filter((token) => token || signedIn);
  const found = await Promise.all(tokens.map(roleOf));
  return found.find((access) => access?.canScore) ?? found.find(Boolean) ?? null;
}

async function roleOf(token) {
  const api = clubApi(token);
  try {
    const me = await api.get("/me/");
    const role = me.clubs.find((club) => club.slug === slug)?.role;
    return role ? { api, canScore: role !== "viewer" } : null;
  } catch (error) {
    if (error.passing) throw error;
    return null;
  }
}

export const seatToken = (id = dealId) => recall(seatKey(id))?.token;
export const leaveSeat = () => forget(seatKey(dealId));

/** Takes the answer of a claim. */
export function keepSeat({ deal, token }) {
  for (const key of keysUnder("seat.")) if (Date.now() - recall(key).at > KEPT_FOR_MS) forget(key);
  remember(seatKey(deal), { token, deal, table: tablePage, at: Date.now() });
}

/** For a phone that comes straight to a deal which has kept its seat from an earlier one. */
export async function collectKeptSeat() {
  const earlier = keysUnder("seat.").map(recall).filter((seat) => seat.table === tablePage && seat.deal < where.id);
  let held = earlier.sort((one, other) => other.deal - one.deal)[0];
  try {
    while (held?.deal < where.id && !seatToken()) keepSeat((held = await clubApi(held.token).post(`deals/${held.deal}/follow/`)));
  } catch (error) {
    if (error.passing) throw error;
  }
}

/** The key is saved first: if the answer is lost, the link is spent and only the same request gets the seat. */
export async function claim(link) {
  const pending = seatKey(`${dealId}.claim`);
  if (recall(pending)?.link !== link) remember(pending, { link, key: newKey(), at: Date.now() });
  if (!recall("device")) remember("device", newKey());
  keepSeat(await clubApi(link).post(`${where.deal}claim/`, { device: recall("device") }, { key: recall(pending).key }));
  forget(pending);
}

export const unfinishedClaim = () => recall(seatKey(`${dealId}.claim`))?.link;
export const dropClaim = () => forget(seatKey(`${dealId}.claim`));
