// A file that the server makes in the background, such as a report: ordering it, waiting, and handing it over.
import { Problem } from "../lib/api.js";
import { openDialog } from "../lib/dialogs.js";
import { h, icon, show } from "../lib/dom.js";
import { gettext } from "../lib/words.js";

/** @import { Api } from "../lib/api.js" */
/** @typedef {{ id: number, url: string, download_url: string | null, error: { detail: string } | null, format?: string }} Made As the API gives a report. */

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [400, 4000];

/** @type {(url: string) => string} The server may know itself by another address than this phone does. */
const pathOf = (url) => url.slice(url.indexOf("/api/v1/"));

/** @param {Made} made */
function handOver({ download_url, format }) {
  const href = pathOf(String(download_url)), printable = format === "html";
  return [
    printable ? h("a.button.primary", { href }, icon("book"), gettext("Open to print")) : h("a.button.primary", { href, download: true }, icon("download"), gettext("Download")),
    /MicroMessenger/.test(navigator.userAgent) && h("p.notice", gettext("WeChat can't save or print files. Sign in from the phone's own browser or a computer to do so.")),
  ];
}

/**
 * Opens a dialog that follows the file until it is made, or has failed.
 * @param {string} title
 * @param {Api} api
 * @param {() => Promise<Made>} order
 * @param {(made: Made) => unknown} offer What to show once it is made, or a promise of that.
 */
export function openMadeFile(title, api, order, offer = handOver) {
  const dialog = openDialog(title);
  /** @param {Made} [made] */
  async function follow(made) {
    show(dialog.body, h("p.empty", { role: "status" }, gettext("Making the file…")));
    try {
      made ??= await order();
      for (let wait = FIRST_WAIT_MS; dialog.open && !made.download_url && !made.error; wait = Math.min(LONGEST_WAIT_MS, 1.5 * wait)) {
        await new Promise((done) => setTimeout(done, wait));
        made = /** @type {Made} */ (await api.get(pathOf(made.url).slice("/api/v1".length)));
      }
      show(dialog.body, made.error ? h("p.notice.error", { role: "status" }, made.error.detail) : await offer(made));
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      show(dialog.body, h("p.notice.error", { role: "status" }, problem.message), problem.passing && h("button.button", { onclick: () => follow(made) }, gettext("Try again")));
    }
  }
  follow();
}
