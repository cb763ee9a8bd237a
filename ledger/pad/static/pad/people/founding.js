// What a first table needs before it can open: an account for a stranger, and a group.
import { Api } from "../lib/api.js";
import { field, h } from "../lib/dom.js";
import { remember } from "../lib/storage.js";
import { gettext } from "../lib/words.js";

const api = new Api();
const isSignedIn = () => api.get("account/").then(() => true, (problem) => (problem.status === 401 ? false : Promise.reject(problem)));

export class Founding {
  /**
   * A stranger gives their own name, and someone with an account the group's.
   * @param {string} key Makes a retry find the same group.
   * @param {string | null} accountName
   * @param {string[]} taken The names of the account's groups.
   */
  constructor(key, accountName, taken) {
    this.key = key;
    this.accountName = accountName;
    this.slug = "";
    const words = accountName ? { value: unusedName(groupOf(accountName), taken) } : { autocomplete: "nickname", enterkeyhint: "next" };
    /** @type {HTMLInputElement} */
    this.input = h("input", { ...words, required: true, maxlength: accountName ? 64 : 50 });
    this.element = field(accountName ? gettext("The group's name") : gettext("Your name"), this.input);
  }

  get ownName() {
    return this.accountName ?? this.input.value.trim();
  }

  /** Gives the group's slug. After a failure it carries on from where it got to. */
  async found() {
    if (this.slug) return this.slug;
    if (!(await isSignedIn())) await api.post("users/", { name: this.ownName, cookie: true });
    const name = this.accountName ? this.input.value : groupOf(this.ownName);
    const start = (/** @type {string | null} */ time_zone) => api.post("clubs/", { name, time_zone }, { key: `${this.key} ${encodeURIComponent(name).slice(0, 200)}` });
    const unknownZone = (/** @type {{ code: string }} */ problem) => (problem.code === "unknown_time_zone" ? start(null) : Promise.reject(problem));
    this.slug = (await start(Intl.DateTimeFormat().resolvedOptions().timeZone).catch(unknownZone)).slug;
    remember("club", this.slug);
    return this.slug;
  }
}

/**
 * The name, with a number after it if it is taken.
 * @param {string} name
 * @param {string[]} taken
 */
function unusedName(name, taken) {
  const short = [...name].slice(0, 60).join("");
  let offered = short;
  for (let number = 2; taken.includes(offered); number += 1) offered = `${short} ${number}`;
  return offered;
}

/** @param {string} name */
const groupOf = (name) => gettext("{name}'s group", { name });
