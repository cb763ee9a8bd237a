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
