// Looking over pasted names. A name that is edited loses its badge, which was for the name as it was read.

const form = /** @type {HTMLFormElement} */ (document.getElementById("pasted"));

form.addEventListener("input", ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  const found = /** @type {HTMLElement} */ (input.closest("li")?.querySelector(".night-found"));
  if (input.name === "name") found.hidden = input.value !== input.defaultValue;
});
// The server takes only so many fields, so each column goes as one.
form.addEventListener("formdata", ({ formData }) => {
  for (const column of ["name", "team"]) formData.set(column, formData.getAll(column).join("\n"));
});
// This page answers a form. Coming Back to it then shows the door, and doesn't ask to send the form again.
history.replaceState(null, "", location.href);
