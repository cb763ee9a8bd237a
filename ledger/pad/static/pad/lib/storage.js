// What this phone remembers. Where the browser refuses to store it, it lasts as long as the page.
import { gettext } from "./words.js";

const PREFIX = "niutally.";
export const COPIES = "copy.";
const unsaved = new Map();
let askedToKeep = false;

export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** False if it won't survive a reload. */
export function remember(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
    return true;
  } catch {
    // Copies of the server's answers make way for anything else.
    const copies = key.startsWith(COPIES) ? [] : storedKeys().filter((each) => each.startsWith(COPIES));
    copies.forEach(forget);
    if (copies.length) return remember(key, value);
    unsaved.set(key, text);
    return false;
  }
}

export function forget(key) {
  unsaved.delete(key);
  if (storedKeys().includes(key)) localStorage.removeItem(PREFIX + key);
}

export function keysUnder(start) {
  return [...new Set([...storedKeys(), ...unsaved.keys()])].filter((key) => key.startsWith(start));
}

/** Asks the browser not to clear this storage when it is short of room. Firefox asks the user, so this waits until work depends on it. */
export function askToKeep() {
  if (!askedToKeep) navigator.storage?.persist?.().catch(() => {});
  askedToKeep = true;
}

/** Every browser on an iPhone is Safari underneath. A pad on the Home Screen is spared. */
export const safariWarning = () =>
  navigator.vendor?.startsWith("Apple") && !navigator.standalone && gettext("Do so within seven days: after that, Safari may erase what this site has stored.");

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
