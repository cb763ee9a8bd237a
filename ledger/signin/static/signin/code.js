// A code's link or QR code has its digits after the #, which no server's log sees.

function fillIn() {
  const box = document.querySelector("input[name=code]");
  if (!(box instanceof HTMLInputElement) || !/^#\d+$/.test(location.hash)) return;
  box.value = location.hash.slice(1).replace(/(\d{4})(?=\d)/g, "$1 ");
}

addEventListener("hashchange", fillIn);
fillIn();
