// Comparing JSON values. PostgreSQL gives an object's keys back in an order of its own.

/** @type {(_key: string, value: unknown) => unknown} */
const keysSorted = (_key, value) =>
  value && typeof value === "object" && !Array.isArray(value) ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1))) : value;

/** @type {(one: unknown, other: unknown) => boolean} Whether two values are the same, whatever the order of their keys. */
export const equal = (one, other) => JSON.stringify(one, keysSorted) === JSON.stringify(other, keysSorted);
