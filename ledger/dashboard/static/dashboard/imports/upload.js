// The file stays in the browser, and goes to the server with every preview and once more to be imported.
const form = document.getElementById("sheet-form");
const preview = document.getElementById("sheet-preview");
const busy = document.getElementById("sheet-busy");
const fileField = form.elements.file;
let tabsChosen = false;
let latest = 0;
let typing;

function complain(text) {
  const alert = Object.assign(document.createElement("p"), { className: "nt-alert", textContent: text });
  alert.setAttribute("role", "alert");
  preview.replaceChildren(alert);
}

function show(html) {
  const columnsOpen = document.getElementById("sheet-columns")?.open;
  preview.innerHTML = html;
  if (columnsOpen) document.getElementById("sheet-columns")?.setAttribute("open", "");
}

function working(on) {
  preview.toggleAttribute("inert", on);
  busy.hidden = !on;
}

async function send({ importing = false } = {}) {
  const turn = ++latest;
  clearTimeout(typing);
  const [file] = fileField.files;
  working(false);
  if (!file) return preview.replaceChildren();
  if (file.size > Number(form.dataset.mostBytes)) return complain(form.dataset.tooLarge);
  const body = new FormData(form);
  // Until someone ticks one, the server decides which tabs to read, and says why.
  if (!tabsChosen) body.delete("tab");
  if (importing) body.set("import", "1");
  const focused = document.activeElement?.id;
  working(true);
  try {
    const response = await fetch(location.pathname, { method: "POST", body });
    const html = await response.text();
    const next = response.redirected ? response.url : response.headers.get("Next-Page");
    if (next) return location.assign(next);
    if (turn !== latest) return;
    if (response.status >= 500 || [400, 403, 404].includes(response.status)) complain(form.dataset.failed);
    else show(html);
  } catch {
    // A browser won't send a file that has been saved again since it was chosen.
    const readable = await file.slice(0, 1).arrayBuffer().then(() => true, () => false);
    if (turn !== latest) return;
    complain(readable ? form.dataset.failed : form.dataset.changed);
  }
  working(false);
  document.getElementById(focused)?.focus();
}

// Choosing a corrected file of the same name must count as a change.
fileField.addEventListener("click", () => {
  fileField.value = "";
  send();
});

// Evenings are known by their order, and columns and names by their text, which another reading may change.
function forgetAnswersThatDependOn(option) {
  if (["player", "game", "date"].includes(option)) return;
  for (const field of preview.querySelectorAll("input[type=date]")) field.removeAttribute("name");
  if (!["encoding", "players_in"].includes(option)) return;
  for (const field of preview.querySelectorAll("select")) field.disabled = true;
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "again") return;
  if (target.id.startsWith("day-")) {
    // A date changes with every digit that is typed.
    target.name = target.id;
    clearTimeout(typing);
    if (target.checkValidity()) typing = setTimeout(send, 1000);
    return;
  }
  forgetAnswersThatDependOn(target.name);
  // A heading has one role, however many tables it stands in.
  for (const twin of preview.querySelectorAll("select[data-key]")) {
    if (twin !== target && twin.dataset.key === target.dataset.key) twin.disabled = true;
  }
  if (target === fileField) {
    // What was said of one sheet is no answer for the next.
    preview.replaceChildren();
    tabsChosen = false;
    for (const field of form.querySelectorAll("#sheet-options :is(select, input)")) field.value = "";
  }
  tabsChosen ||= target.name === "tab";
  send();
});

preview.addEventListener("click", ({ target }) => {
  if (!target.dataset.option) return;
  form.elements[target.dataset.option].value = target.value;
  forgetAnswersThatDependOn(target.dataset.option);
  send();
});

// Enter in a field would otherwise press the import button.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input:not([type=file])")) event.preventDefault();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (busy.hidden) send({ importing: true });
});
