// Downloading a group's file, from which the group can be started on any Niutally.
import { Api } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { openMadeFile } from "../parts/made-file.js";

/**
 * A button that makes the group's file, and offers it.
 * @param {string} slug
 * @returns {HTMLElement}
 */
export function takeAlong(slug) {
  const api = new Api(`clubs/${slug}/`);
  const title = gettext("Download the group's file");
  const about = gettext("It holds all that the group has recorded, and no password or link. Keep it, or start the group from it on any Niutally.");
  const order = () => api.post("reports/", { kind: "club", format: "csv" });
  return h("button.button", { type: "button", onclick: () => openMadeFile(title, api, order, about) }, icon("download"), title);
}
