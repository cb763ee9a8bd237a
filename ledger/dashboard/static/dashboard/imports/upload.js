// The file stays in the browser, and goes to the server with every preview and once more to be imported.
// So do the admin's choices, which are kept here and not in the preview: no answer or failure can lose them.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (byId("sheet-form"));
const [preview, busy, trouble] = ["sheet-preview", "sheet-busy", "sheet-trouble"].map(byId);
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const fileField = field("file");

/** @type {Record<string, Map<string, string>>} What to send for each of the preview's fields, by what it is about. */
const kept = Object.fromEntries(["column", "row", "player", "day", "tab", "every_row"].map((name) => [name, new Map()]));
/** @type {File | undefined} */
let file;
let latest = 0;
let typing = 0;

/**
 * Says what went wrong, and leaves the preview as it is. It can't be imported, since it may be behind the choices.
 * @param {string | null | undefined} text
 */
function complain(text) {
  /** @type {Element} */ (trouble.firstElementChild).textContent = text ?? "";
  trouble.hidden = false;
  preview.querySelector("[type=submit]")?.setAttribute("disabled", "");
}

/** @param {Document} page */
function show(page) {
  const open = [...preview.querySelectorAll("details[open][id]")].map((each) => each.id);
  const scrolled = [...preview.querySelectorAll(".sheet-itself .nt-scroll")].map((each) => [each.scrollLeft, each.scrollTop]);
  preview.replaceChildren(...page.body.childNodes);
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  for (const [at, box] of preview.querySelectorAll(".sheet-itself .nt-scroll").entries()) {
    const fault = /** @type {HTMLElement | null} */ (box.querySelector(".sheet-fault"));
    const [left, top] = scrolled[at] ?? [0, 0];
    box.scrollTo(left, fault ? fault.offsetTop - box.clientHeight / 2 : top);
  }
}

/** @param {boolean} on */
function working(on) {
  preview.toggleAttribute("inert", on);
  busy.hidden = !on;
}

/** @param {File} chosen */
function choices(chosen) {
  const body = new FormData(form);
  body.set("file", chosen);
  for (const [name, values] of Object.entries(kept)) {
    body.delete(name);
    for (const value of values.values()) if (value) body.append(name, value);
  }
  return body;
}

async function send({ importing = false } = {}) {
  const turn = ++latest;
  clearTimeout(typing);
  working(false);
  trouble.hidden = true;
  if (!file) return;
  if (file.size > Number(form.dataset.mostBytes)) return complain(form.dataset.tooLarge);
  const body = choices(file);
  if (importing) body.set("import", "1");
  const focused = document.activeElement?.id ?? "";
  working(true);
  try {
    const response = await fetch(location.pathname, { method: "POST", body });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const next = response.redirected ? response.url : response.headers.get("Next-Page");
    if (next) return location.assign(next);
    if (turn !== latest) return;
    if ([200, 409, 413, 422].includes(response.status)) show(page);
    else if (response.status !== 429) complain(form.dataset.failed);
    else complain(page.querySelector("[role=alert]")?.textContent);
  } catch {
    // A browser won't send a file that has been saved again since it was chosen.
    const readable = await file.slice(0, 1).arrayBuffer().then(() => true, () => false);
    if (turn !== latest) return;
    complain(readable ? form.dataset.failed : form.dataset.changed);
  }
  working(false);
  document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Takes the file that was picked or, if the picker was cancelled, puts the last one back. */
function takeFile() {
  const picked = fileField.files?.[0];
  if (!picked) {
    const last = new DataTransfer();
    if (file) last.items.add(file);
    fileField.files = last.files;
    return;
  }
  // A corrected file keeps what was said of it, but for its rows, which may have moved. Another file keeps nothing.
  kept.row.clear();
  if (picked.name !== file?.name) {
    for (const values of Object.values(kept)) values.clear();
    for (const option of file ? form.querySelectorAll("#sheet-options :is(select, input)") : []) {
      /** @type {HTMLInputElement} */ (option).value = "";
    }
    preview.replaceChildren();
  }
  file = picked;
  fileField.required = false;
  send();
}

// Choosing a corrected file of the same name must count as a change.
fileField.addEventListener("click", () => (fileField.value = ""));
fileField.addEventListener("cancel", takeFile);

form.addEventListener("change", (event) => {
  const target = /** @type {HTMLInputElement} */ (event.target);
  const { name, value, dataset } = target;
  if (target === fileField) return takeFile();
  if (name === "again") return;
  if (name === "day") {
    // A date changes with every digit that is typed.
    clearTimeout(typing);
    if (!target.checkValidity()) return;
    kept.day.set(dataset.key ?? "", value && `${value}:${dataset.key}`);
    typing = window.setTimeout(send, 1000);
    return;
  }
  if (name === "tab") {
    const ticked = new FormData(form).getAll("tab").map(String);
    kept.tab = new Map(ticked.map((number) => [number, number]));
  } else if (name === "players_in") {
    // Turning the sheet makes its rows its columns.
    kept.column.clear();
    kept.row.clear();
  } else {
    kept[name]?.set(dataset.key ?? "", target.type !== "checkbox" || target.checked ? value : "");
  }
  send();
});

form.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (button?.type !== "button") return;
  if (button.dataset.option) field(button.dataset.option).value = button.value;
  kept[button.name]?.set(button.dataset.key ?? "", button.value);
  send();
});

// Enter in a field would otherwise press the import button.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && /** @type {Element} */ (event.target).matches("input:not([type=file])")) event.preventDefault();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (busy.hidden) send({ importing: true });
});
