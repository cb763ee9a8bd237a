// The public API, by bearer token or by the signed-in cookie.
import { gettext, language } from "./words.js";

const PATIENCE_MS = 12000;
const BUSY = { tries: 4, longestWaitMs: 10000 };
let clockError = 0;

/** A problem document. `status` is 0 where no answer came, and `waitMs` is its Retry-After, or NaN. */
export class Problem extends Error {
  constructor(status, document) {
    // `detail` may begin with the field's name in the API, which means nothing to a player.
    super(document.errors?.[0]?.detail ?? document.detail);
    Object.assign(this, document);
    this.status = status;
    this.code = document.code;
  }

  /** The same request may well succeed later, or may already have. */
  get passing() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

/** Over plain HTTP there is no crypto.randomUUID. */
export function newKey() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** By the server's clock, for a phone's may be wrong. */
export const now = () => new Date(Date.now() + clockError);

export function setClockBy(response) {
  const drift = Date.parse(response.headers.get("Date")) - Date.now();
  clockError = Math.abs(drift) > 5000 ? drift : 0;
}

function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? document.querySelector("meta[name=csrf-token]").content;
}

function noAnswer() {
  return new Problem(0, { code: "offline", detail: gettext("The server can't be reached. Check the network and try again.") });
}

export class Api {
  /**
   * `base` lies under /api/v1/, such as "clubs/hechi/". A path with a leading slash starts from /api/v1 again.
   * @param {string | null} [token]
   */
  constructor(base = "", token = null) {
    this.base = base;
    this.token = token;
  }

  url(path) {
    return path.startsWith("/") ? `/api/v1${path}` : `/api/v1/${this.base}${path}`;
  }

  /** @returns {Record<string, string>} */
  headers() {
    const credential = this.token ? { Authorization: `Bearer ${this.token}` } : { "X-CSRFToken": csrfToken() };
    return { "Accept-Language": language, ...credential };
  }

  /**
   * Options: `key` (Idempotency-Key), `version` (If-Match), and `text` for an answer that isn't JSON.
   * A busy server has done nothing and says when to come back, so it is asked again a few times.
   */
  async request(method, path, body, options) {
    for (let tries = 1; ; tries += 1) {
      try {
        return await this.requestOnce(method, path, body, options);
      } catch (problem) {
        if (problem.status !== 503 || !(problem.waitMs <= BUSY.longestWaitMs) || tries === BUSY.tries) throw problem;
        // Phones that were turned away together shouldn't come back together.
        await new Promise((done) => setTimeout(done, problem.waitMs * (1 + Math.random() / 2)));
      }
    }
  }

  async requestOnce(method, path, body, { key, version, text } = {}) {
    const headers = this.headers();
    if (body) headers["Content-Type"] = "application/json";
    if (key) headers["Idempotency-Key"] = key;
    if (version) headers["If-Match"] = `"${version}"`;
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    let response, answer;
    try {
      const options = { method, headers, body: body && JSON.stringify(body), signal: patience.signal, cache: "no-store" };
      response = await fetch(this.url(path), options);
      answer = await (text && response.ok ? response.text() : response.json());
    } catch {
      // That covers an answer that isn't ours, such as a proxy's or a hotel network's.
      throw noAnswer();
    } finally {
      clearTimeout(timer);
    }
    setClockBy(response);
    if (!response.ok) throw new Problem(response.status, { ...answer, waitMs: 1000 * parseInt(response.headers.get("Retry-After")) });
    return answer;
  }

  get(path, options) {
    return this.request("GET", path, undefined, options);
  }

  post(path, body = {}, options) {
    return this.request("POST", path, body, options);
  }

  put(path, body, options) {
    return this.request("PUT", path, body, options);
  }

  patch(path, body, options) {
    return this.request("PATCH", path, body, options);
  }

  /** Every page of a list. */
  async all(path) {
    const results = [];
    while (path) {
      const page = await this.get(path);
      results.push(...page.results);
      path = page.next?.slice(page.next.indexOf("/api/v1/") + "/api/v1".length);
    }
    return results;
  }
}
