// What iOS 15.0 to 15.3 lacks, and in part the older engines inside WeChat.

if (!Array.prototype.at) {
  Object.defineProperty(Array.prototype, "at", {
    value(index) {
      return this[index < 0 ? this.length + index : index];
    },
  });
}

/** Where there is no <dialog>, base.css draws one that has the class `plain`, over a backdrop of its own. */
export function showModal(dialog) {
  if (dialog.showModal) return dialog.showModal();
  const backdrop = Object.assign(document.createElement("div"), { className: "backdrop", onclick: () => dialog.close() });
  Object.defineProperty(dialog, "open", { get: () => dialog.hasAttribute("open") });
  dialog.close = () => {
    dialog.removeAttribute("open");
    backdrop.remove();
    dialog.dispatchEvent(new Event("close"));
  };
  dialog.classList.add("plain");
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("open", "");
  dialog.before(backdrop);
}
