// Getting a drawn picture off the phone. WeChat's browser can neither share nor download one, so there it is pressed and held.
import { openDialog } from "../lib/dialogs.js";
import { h, icon } from "../lib/dom.js";
import { gettext } from "../lib/words.js";

/** In bytes. More browsers save a data: address than a blob, but Chromium caps an address at 2 MB. */
const LARGEST_IN_A_LINK = 1_400_000;

/**
 * The phone's own Share where it takes pictures, and else a download.
 * @param {HTMLCanvasElement} canvas
 * @param {string} name The file's.
 * @returns {Promise<HTMLElement>}
 */
export async function saveButton(canvas, name) {
  const picture = await new Promise((done) => canvas.toBlob(done)), file = new File([picture], name, { type: "image/png" });
  if (!navigator.canShare?.({ files: [file] })) {
    const href = file.size < LARGEST_IN_A_LINK ? canvas.toDataURL("image/png") : URL.createObjectURL(file);
    return h("a.button.grow", { href, download: name }, icon("download"), gettext("Save picture"));
  }
  return h("button.button.grow", { onclick: () => navigator.share({ files: [file] }).catch(() => {}) }, icon("share"), gettext("Share"));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} alt
 * @returns {HTMLElement[]}
 */
export function pictureToHold(canvas, alt) {
  return [h("p.muted.small.centre", gettext("In WeChat, press and hold the picture to save or send it.")), h("img.picture", { src: canvas.toDataURL("image/png"), alt })];
}

/**
 * Shows a picture in a dialog, with the ways to keep it.
 * @param {string} title
 * @param {HTMLCanvasElement} canvas
 * @param {string} name The file's.
 */
export async function openPicture(title, canvas, name, alt = title) {
  const inWeChat = /MicroMessenger/.test(navigator.userAgent);
  openDialog(title, !inWeChat && h(".row", await saveButton(canvas, name)), pictureToHold(canvas, alt));
  // iOS also limits the memory of all canvases together, and frees it late.
  canvas.width = canvas.height = 0;
}
