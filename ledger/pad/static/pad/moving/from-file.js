import { h, icon } from "../lib/dom.js";
import { gettext } from "../lib/words.js";

/** A row for a list, which leads to the page that starts a group from its file. */
export const fromFileLink = () => h("a", { href: "/start/file/" }, icon("sheet"), h("span.grow", gettext("Start a group from a file")), icon("next"));
