import { newKey } from "../lib/api.js";
import { attempt, openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";

/**
 * Makes a handler for a write. `write(key)` gets an idempotency key that lasts until the server has answered, so trying
 * again after a lost answer writes once. A refusal is shown in `handler.error`.
 */
export function writing(write) {
  const error = h("p.notice.error", { role: "alert" });
  let key = newKey();
  const handler = attempt(async () => {
    error.textContent = "";
    try {
      await write(key);
      key = newKey();
    } catch (problem) {
      if (!("status" in problem)) throw problem;
      if (!problem.passing) key = newKey();
      error.textContent = problem.message;
      error.scrollIntoView({ block: "center" });
    }
  });
  return Object.assign(handler, { error });
}

/** A dialog with one button, which closes it once `write` has succeeded and not said false. */
export function formDialog(title, fields, action, write) {
  const onsubmit = writing(async (key) => (await write(key)) === false || dialog.close());
  const button = h("button.button.primary.big.confirm", { type: "submit" }, action);
  const dialog = openDialog(title, h("form.stack.roomy", { onsubmit }, fields, onsubmit.error, button));
  return dialog;
}
