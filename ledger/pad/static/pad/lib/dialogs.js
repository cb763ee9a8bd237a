import { h, iconButton, show } from "./dom.js";
import "./double-taps.js";
import { catchBack } from "./going-back.js";
import { showModal } from "./older-browsers.js";
import { gettext } from "./words.js";

/** A sheet that slides over the page. It has `body` to draw in, and `close()`. */
export function openDialog(title, ...children) {
  const body = h(".stack", children);
  const heading = h("h2.grow", { tabindex: -1, autofocus: true }, title);
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove(), onmousedown: (event) => event.target === dialog && dialog.close() },
    h("header", heading, iconButton("close", gettext("Close"), () => dialog.close())),
    body,
  );
  document.body.append(dialog);
  showModal(dialog);
  catchBack();
  return Object.assign(dialog, { body });
}

export function confirmed(title, text, action) {
  return new Promise((resolve) => {
    const yes = h("button.button.primary.grow", { onclick: () => (resolve(true), dialog.close()) }, action);
    const no = h("button.button.grow", { onclick: () => dialog.close() }, gettext("Cancel"));
    const dialog = openDialog(title, h("p", text), h(".row", no, yes));
    dialog.addEventListener("close", () => resolve(false));
  });
}

/** `action` is an optional { label, run }. */
export function toast(text, action) {
  const dialog = [...document.querySelectorAll("dialog[open]")].pop();
  // An open dialog covers the rest of the page, and hides it from screen readers.
  const place = dialog
    ? (dialog.querySelector(".toasts") ?? dialog.appendChild(h(".toasts", { role: "status" })))
    : document.getElementById("toasts");
  const button = action && h("button", { onclick: () => (note.remove(), action.run()) }, action.label);
  const note = h(".toast", { held: true }, h("span", text), button);
  show(place, note);
  setTimeout(() => note.remove(), action ? 8000 : 2000 + 50 * text.length);
}

/** Makes an event handler that runs one at a time, and says what went wrong. */
export function attempt(work) {
  let busy = false;
  return async (event) => {
    event?.preventDefault?.();
    if (busy) return;
    busy = true;
    try {
      await work(event);
    } catch (error) {
      if (!("status" in error)) throw error;
      toast(error.message);
    } finally {
      busy = false;
    }
  };
}
