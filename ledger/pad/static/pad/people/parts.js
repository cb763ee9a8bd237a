// What the pages for accounts and members share.
import { Problem } from "../lib/api.js";
import { h, icon, show } from "../lib/dom.js";
import { gettext, language, pgettext } from "../lib/words.js";
import { copyFrom } from "../parts/copying.js";
import "./signed-out.js";

const CODE_PIXELS = 600;
const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @type {Record<string, string>} */
export const ROLES = {
  viewer: pgettext("role", "Viewer"),
  scorer: pgettext("role", "Scorer"),
  admin: pgettext("role", "Admin"),
  owner: pgettext("role", "Owner"),
};

/**
 * @param {string} role
 * @param {string} other
 */
export const covers = (role, other) => Object.keys(ROLES).indexOf(role) >= Object.keys(ROLES).indexOf(other);

/** @param {string} moment */
export const dayAndTime = (moment) => new Date(moment).toLocaleString(language, { year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

/**
 * It becomes a PNG once loaded, since that is what a chat app can save and send on.
 * @param {string} svg
 */
function codePicture(svg) {
  const sized = svg.replace("<svg", `<svg width="${CODE_PIXELS}" height="${CODE_PIXELS}" shape-rendering="crispEdges"`);
  const picture = h("img.code-picture", { src: `data:image/svg+xml,${encodeURIComponent(sized)}`, alt: gettext("QR code") });
  const toPng = () => {
    const canvas = h("canvas", { width: CODE_PIXELS, height: CODE_PIXELS });
    canvas.getContext("2d").drawImage(picture, 0, 0, CODE_PIXELS, CODE_PIXELS);
    picture.src = canvas.toDataURL();
  };
  picture.addEventListener("load", toPng, { once: true });
  return picture;
}

/**
 * An address to pass on: as a QR code, and to copy.
 * @param {string} url
 * @param {string} svg
 */
export function linkCard(url, svg) {
  const box = h("input", { readonly: true, value: url, "aria-label": gettext("Link") });
  return [
    codePicture(svg),
    THIS_COMPUTER.test(new URL(url).hostname) && h("p.notice", gettext("This address works only on this computer. For phones, start the server with --lan.")),
    h(".row", box, h("button.button.compact", { onclick: () => copyFrom(box) }, icon("copy"), gettext("Copy"))),
  ];
}

/**
 * Draws the page now, and again when `again` is called or Back returns to it.
 * @param {(again: () => Promise<void>) => Promise<unknown>} load
 */
export function drawPage(load) {
  async function again() {
    const content = await load(again).catch((problem) => {
      if (!(problem instanceof Problem)) throw problem;
      const next = problem.passing ? h("button.button", { onclick: again }, gettext("Try again")) : h("a.button", { href: "/" }, gettext("Home"));
      return [h("p.notice", { role: "alert" }, problem.message), next];
    });
    show(document.getElementById("main"), content);
  }
  addEventListener("pageshow", ({ persisted }) => persisted && again());
  return again();
}

/**
 * Goes to another page. It never settles, so that a second tap can't do the same thing twice meanwhile.
 * @param {string} address
 * @returns {Promise<never>}
 */
export function leaveFor(address) {
  location.replace(address);
  return new Promise(() => {});
}
