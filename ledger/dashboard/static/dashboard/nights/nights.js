const ASK_EVERY_MS = 2000;
const byId = (id) => document.getElementById(id);

const gist = (room) => room.textContent + room.querySelector(".night-clock")?.dataset.until;

/** Draws the room again whenever its board has changed. Not otherwise, for redrawing under a finger loses the tap. */
async function followRoom(shown, seen) {
  try {
    if (!document.hidden) {
      const etag = (await fetch(byId("room").dataset.board)).headers.get("ETag");
      if (etag && etag !== seen) {
        const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
        const room = page.getElementById("room");
        if (room && gist(room) !== shown) (shown = gist(room)), byId("room").replaceWith(room);
        tick();
      }
      seen = etag ?? seen;
    }
  } catch {
    // The network may be back next time.
  }
  setTimeout(followRoom, ASK_EVERY_MS, shown, seen);
}

/** By the server's time when it drew the clock, for this device's may be wrong. */
function tick() {
  const clock = document.querySelector(".night-clock");
  if (!clock) return;
  clock.drawnAt ??= Date.now();
  const left = clock.dataset.until - clock.dataset.now - Math.floor((Date.now() - clock.drawnAt) / 1000);
  clock.textContent = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : clock.dataset.over;
}

if (byId("room")) (followRoom(gist(byId("room"))), tick(), setInterval(tick, 500));
byId("print")?.addEventListener("click", () => print());
