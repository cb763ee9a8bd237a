// The camera's button. All that reads and checks a photo is loaded when it is tapped.
import { Api } from "../lib/api.js";
import { toast } from "../lib/dialogs.js";
import { h, icon } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
/** @import { Hand } from "./review.js" */

/**
 * Opens the camera. Call it in a tap. A file input needs no HTTPS.
 * @param {(file: File) => void} taken
 */
export function takePhoto(taken) {
  // It stands outside the picker, which may be gone by the time the camera closes.
  document.getElementById("camera")?.remove();
  const onchange = () => (input.remove(), input.files[0] && taken(input.files[0]));
  const input = h("input", { id: "camera", type: "file", accept: "image/*", capture: "environment", hidden: true, onchange });
  document.body.append(input);
  input.click();
  // The server's reader starts while the photo is being taken. If this fails, reading it says why.
  new Api().post("cards/warm-up/").catch(() => {});
}

/**
 * Null where the server can't read photos.
 * @param {Hand} hand
 */
export function cameraButton(hand) {
  const href = document.querySelector("meta[name=camera-styles]")?.getAttribute("content");
  if (!href) return null;
  const onclick = () => {
    if (!document.querySelector(`link[href="${href}"]`)) document.head.append(h("link", { rel: "stylesheet", href }));
    const loading = import("./review.js").catch(() => null);
    takePhoto(async (file) => {
      const module = await loading;
      if (module) new module.Review(hand).read(file);
      else toast(gettext("Reading a photo needs the server, which can't be reached. Tap the cards instead."));
    });
  };
  const label = gettext("Read from a photo");
  return h("button.button.compact.camera", { "data-key": "camera", "aria-label": label, title: label, onclick }, icon("camera"), h("span", label));
}
