import { toast } from "../lib/dialogs.js";
import { gettext } from "../lib/words.js";

/** Copies what is in a text box. Over plain HTTP there is no clipboard API, but copying a selection still works. */
export async function copyFrom(box) {
  const bySelection = () => (box.select(), box.setSelectionRange(0, box.value.length), document.execCommand("copy"));
  const copied = navigator.clipboard ? await navigator.clipboard.writeText(box.value).then(() => true, bySelection) : bySelection();
  toast(copied ? gettext("Copied") : gettext("Press and hold the text to copy it."));
}
