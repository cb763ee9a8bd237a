// The phone's Back button or gesture closes the dialog on top, and leaves the page only when there is none.
// Dialogs share one entry in the history. It stays when they close, since taking it out would race with the next to open.

const address = () => location.pathname + location.hash;
const openDialogs = () => [...document.querySelectorAll("dialog[open]")];
let caughtAt = history.state?.dialog ? address() : null;

export function catchBack() {
  if (!history.state?.dialog) history.pushState({ dialog: true }, "");
  caughtAt = address();
}

addEventListener("popstate", ({ state }) => {
  const wentBack = caughtAt === address() && !state?.dialog;
  caughtAt = state?.dialog ? address() : null;
  if (!wentBack) return;
  const dialogs = openDialogs();
  if (!dialogs.length) return history.back();
  dialogs.pop().close();
  if (dialogs.length) catchBack();
});
