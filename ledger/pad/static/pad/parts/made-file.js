// A file that the server makes in the background, such as a report: ordering it, waiting, and handing it over.
import { Problem } from "../lib/api.js";
import { openDialog } from "../lib/dialogs.js";
import { h, icon, show } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { copyFrom } from "./copying.js";

/** @import { Api } from "../lib/api.js" */
/** @typedef {{ url: string, download_url: string | null, error: { detail: string } | null, format?: string }} Made As the API gives a report. */

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [400, 4000];

/** @type {(url: string) => string} The server may know itself by another address than this phone does. */
const pathOf = (url) => url.slice(url.indexOf("/api/v1/") + "/api/v1".length);

/**
 * Offers the file by a link that needs no cookie. WeChat saves no file, and the phone's own browser isn't signed in.
 * @param {Api} api
 * @param {Made} made
 */
async function handOver(api, { url, format }) {
  const href = location.origin + api.url(pathOf((await api.get(`${pathOf(url)}link/`)).url));
  if (!/MicroMessenger/.test(navigator.userAgent)) {
    return format === "html" ? h("a.button.primary", { href }, icon("book"), gettext("Open to print")) : h("a.button.primary", { href, download: true }, icon("download"), gettext("Download"));
  }
  const box = h("input", { readonly: true, value: href, "aria-label": gettext("Link") });
  return [
    h("p.notice", gettext("WeChat can't save or print files. Copy this link, and open it in the phone's own browser within 15 minutes. Don't send it to anyone.")),
    h(".row", box, h("button.button.primary.compact", { onclick: () => copyFrom(box) }, icon("copy"), gettext("Copy"))),
  ];
}

/**
 * Opens a dialog that follows the file until it is made, or has failed.
 * @param {string} title
 * @param {Api} api
 * @param {() => Promise<Made>} order
 * @param {string} [about] What the file is for, to show above it.
 */
export function openMadeFile(title, api, order, about) {
  const dialog = openDialog(title);
  /** @param {Made} [made] */
  async function follow(made) {
    show(dialog.body, h("p.empty", { role: "status" }, gettext("Making the file…")));
    try {
      made ??= await order();
      for (let wait = FIRST_WAIT_MS; dialog.open && !made.download_url && !made.error; wait = Math.min(LONGEST_WAIT_MS, 1.5 * wait)) {
        await new Promise((done) => setTimeout(done, wait));
        made = /** @type {Made} */ (await api.get(pathOf(made.url)));
      }
      show(dialog.body, made.error ? h("p.notice.error", { role: "status" }, made.error.detail) : [about ? h("p", about) : null, await handOver(api, made)]);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      show(dialog.body, h("p.notice.error", { role: "status" }, problem.message), problem.passing && h("button.button", { onclick: () => follow(made) }, gettext("Try again")));
    }
  }
  follow();
}
