// Browsers offer a service worker only under HTTPS and on localhost. The pad works without one.
addEventListener("load", () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {}));
