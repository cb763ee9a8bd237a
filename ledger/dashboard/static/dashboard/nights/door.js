// The check-in page. It sends only who arrived and who left, each by id, and says so before it is saved.
import { compareNames } from "../../pad/lib/names.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector(".night-door"));
const find = /** @type {HTMLInputElement | null} */ (document.getElementById("find"));
const changes = /** @type {HTMLElement} */ (document.getElementById("changes"));

const inputs = (/** @type {string} */ selector) => [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(selector))];
const [boxes, wereHere] = [inputs("[type=checkbox]"), inputs("[name=were_here]")];
const present = new Set(wereHere.map((each) => each.value));

const labelOf = (/** @type {HTMLInputElement} */ box) => /** @type {HTMLElement} */ (box.parentElement);
const nameOf = (/** @type {HTMLInputElement} */ box) => box.nextElementSibling?.textContent ?? "";
const plain = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase().trim();
const changed = () => boxes.filter((box) => box.checked !== (box.name === "here" && present.has(box.value)));

function tell() {
  const words = [true, false].map((arriving) => {
    const names = changed().filter((box) => box.checked === arriving).map(nameOf);
    return names.length ? `${changes.dataset[arriving ? "arriving" : "leaving"]} ${names.length > 8 ? names.length : names.join(" · ")}` : "";
  });
  changes.textContent = words.filter(Boolean).join("\n");
  const ticked = document.getElementById("ticked");
  if (ticked) ticked.textContent = String(boxes.filter((box) => box.checked).length);
}

function narrow() {
  for (const box of boxes) labelOf(box).hidden = !plain(nameOf(box)).includes(plain(find?.value ?? ""));
}

for (const box of [...boxes].sort((one, other) => compareNames(nameOf(one), nameOf(other)))) labelOf(box).parentElement?.append(labelOf(box));

find?.addEventListener("input", narrow);
// Enter ticks the one name that is left, and doesn't send the form.
find?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const left = boxes.filter((box) => !labelOf(box).hidden);
  if (left.length !== 1) return;
  left[0].checked = true;
  find.value = "";
  narrow();
  tell();
});
document.getElementById("tick-all")?.addEventListener("click", () => {
  for (const box of inputs("#expected input:not([data-waiting])")) box.checked = true;
  tell();
});
form.addEventListener("change", tell);
form.addEventListener("formdata", ({ formData }) => {
  formData.delete("here");
  formData.delete("were_here");
  for (const box of changed()) if (box.name === "here") formData.append(box.checked ? "here" : "were_here", box.value);
});
// A page that Back brings out of the browser's memory shows the room as it was.
addEventListener("pageshow", (event) => (event.persisted ? location.reload() : tell()));
tell();
