// The little of a browser that the scripts under test need.
import { webcrypto } from "node:crypto";

// Node 18 has no global one.
globalThis.crypto ??= webcrypto;

/** In place of lib/storage.js, so that each phone can have its own. */
export function memoryStorage(stored = {}) {
  const texts = new Map(Object.entries(stored).map(([key, value]) => [key, JSON.stringify(value)]));
  return {
    recall: (key) => JSON.parse(texts.get(key) ?? "null"),
    remember: (key, value) => Boolean(texts.set(key, JSON.stringify(value))),
    forget: (key) => void texts.delete(key),
    keysUnder: (start) => [...texts.keys()].filter((key) => key.startsWith(start)),
  };
}
