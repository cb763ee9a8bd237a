// Moves a report's bar, and loads the page again when its status changes.
const bar = document.querySelector(".nt-report progress");
const shown = bar.closest("[data-status]").dataset.status;

async function poll() {
  try {
    const answer = await fetch(bar.dataset.url);
    // Signed out, or the club was switched in another tab: the page itself says so.
    if (answer.redirected || answer.status === 404) return location.replace(location.pathname);
    const { status, progress } = await answer.json();
    if (status !== shown) return location.replace(location.pathname);
    bar.value = progress;
  } catch {
    // The server may be restarting, and the job outlives that.
  }
  setTimeout(poll, 1000);
}

setTimeout(poll, 300);
