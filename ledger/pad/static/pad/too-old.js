// Shows base.html's message in a browser that can't run the pad's scripts. It is ES5, and no module, so that any browser can run this.
// These came with Safari 14 and Chromium 86.
if (!("replaceChildren" in Element.prototype && "any" in Promise)) {
  document.documentElement.className += " too-old";
}
