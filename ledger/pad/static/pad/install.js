// Browsers offer a service worker only under HTTPS and on localhost. The pad works without one.
async function install() {
  const worker = await navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
  if (!worker) return;
  const { active } = await navigator.serviceWorker.ready;
  // The pages that it keeps must be in this language, and for someone who is signed in if this one is.
  await new Promise((onmessage) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = onmessage;
    active?.postMessage(String([document.documentElement.lang, "signedIn" in document.body.dataset]), [port2]);
  });
  import("./club/keeping.js").then(({ refreshCopies }) => refreshCopies(), () => {});
}

// A table's page loads this late, so that keeping every file doesn't hold up its seats.
if (document.readyState === "complete") install();
else addEventListener("load", install);
