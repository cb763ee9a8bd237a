// What must happen before the first paint, and so is no module: the theme, the size of text, and the lock to one table.
{
  const USUAL_PX = 16, IOS_USUAL_PX = 17, LARGE = 1.25;
  /** Beyond this a table's seats don't fit a narrow phone. Pinching still enlarges the page. */
  const LARGEST_PX = 24;
  const root = document.documentElement, systemDark = matchMedia("(prefers-color-scheme: dark)");

  const chosen = (/** @type {string} */ key) => {
    try {
      return JSON.parse(localStorage.getItem(`niutally.${key}`) ?? "null");
    } catch {
      return null;
    }
  };

  /** iOS tells of its Text Size setting only through this font. */
  const phonesTextSize = () => {
    const ios = CSS.supports("-webkit-touch-callout", "none") && CSS.supports("font", "-apple-system-body");
    root.style.font = ios ? "-apple-system-body" : "";
    return parseFloat(getComputedStyle(root).fontSize) * (ios ? USUAL_PX / IOS_USUAL_PX : 1);
  };

  const apply = ({ theme = chosen("theme"), largeText = chosen("largeText") } = {}) => {
    root.dataset.theme = theme || (systemDark.matches ? "dark" : "light");
    const size = Math.min(LARGEST_PX, Math.max(USUAL_PX, phonesTextSize()) * (largeText ? LARGE : 1));
    root.style.fontSize = `${size}px`;
    root.classList.toggle("large-text", size > USUAL_PX * 1.1);
  };

  /** The server does the same, but isn't asked by a page that is open already or comes from the phone's cache. */
  const keepToLockedTable = () => {
    const table = document.cookie.match(/(?:^|; )table_lock=(\/pad\/[\w/-]+)/)?.[1];
    if (table && table !== location.pathname && !location.pathname.startsWith("/rules/")) location.replace(table);
  };

  apply();
  keepToLockedTable();
  systemDark.addEventListener("change", () => apply());
  addEventListener("appearance", (event) => apply(/** @type {CustomEvent} */ (event).detail));
  addEventListener("pageshow", () => (apply(), keepToLockedTable()));
  document.addEventListener("visibilitychange", keepToLockedTable);
}
