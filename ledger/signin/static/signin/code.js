// A code's link or QR code has its digits after the #, which no server's log sees.
// They leave the address at once, and the box when the page is left, so that Back shows them to nobody.

const box = /** @type {HTMLInputElement} */ (document.querySelector("input[name=code]"));

function fillIn() {
  if (!/^#\d+$/.test(location.hash)) return;
  box.value = location.hash.slice(1).replace(/(\d{4})(?=\d)/g, "$1 ");
  history.replaceState(null, "", location.pathname + location.search);
}

addEventListener("hashchange", fillIn);
addEventListener("pagehide", () => (box.value = ""));
fillIn();
