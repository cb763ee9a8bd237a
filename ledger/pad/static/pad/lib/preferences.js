// The choice of language, theme and size of text, opened by any button marked `data-preferences`.
import { Api } from "./api.js";
import { openDialog, toast } from "./dialogs.js";
import { h, segments, show } from "./dom.js";
import { recall, remember } from "./storage.js";
import { gettext, language } from "./words.js";

const LANGUAGES = [["zh-hans", "简体中文"], ["zh-hant", "繁體中文"], ["en", "English"]];

/** theme.js applies it. */
export function setAppearance(key, value) {
  remember(key, value);
  dispatchEvent(new CustomEvent("appearance", { detail: { theme: recall("theme"), largeText: recall("largeText") } }));
  dispatchEvent(new Event("resize"));
}

async function chooseLanguage(code) {
  const headers = { ...new Api().headers(), Accept: "application/json" };
  const body = new URLSearchParams({ language: code });
  const response = await fetch("/pad/language/", { method: "POST", headers, body }).catch(() => null);
  if (response?.ok) location.reload();
  else toast(gettext("The server can't be reached. Check the network and try again."));
}

export function openPreferences() {
  const dialog = openDialog(gettext("Language and appearance"));
  const themes = [["", gettext("Automatic")], ["light", gettext("Light")], ["dark", gettext("Dark")]];
  const sizes = [[false, gettext("Usual text")], [true, gettext("Large text")]];
  const choose = (key) => (value) => (setAppearance(key, value), draw());
  const draw = () =>
    show(
      dialog.body,
      segments(gettext("Language"), LANGUAGES.map(([code, name]) => [code, h("span", { lang: code }, name)]), language, chooseLanguage),
      segments(gettext("Appearance"), themes, recall("theme") || "", choose("theme")),
      segments(gettext("Size of text"), sizes, Boolean(recall("largeText")), choose("largeText")),
    );
  draw();
}

document.addEventListener("click", (event) => event.target.closest("[data-preferences]") && openPreferences());
