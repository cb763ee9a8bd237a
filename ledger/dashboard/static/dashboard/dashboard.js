// The server acts on a form once, but a second click would replace the first answer, which may hold a secret.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.elements._key) return;
  if (Date.now() - (form.dataset.sentAt ?? 0) < 3000) event.preventDefault();
  else form.dataset.sentAt = Date.now();
});

// navigator.clipboard is withheld over plain HTTP, which is how a laptop is reached.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
});

// A preset of house rules fills in their fields.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-fill]");
  if (!button) return;
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.fill))) button.form.elements[name].value = value;
});
