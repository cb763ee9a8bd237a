// Once an account has left this browser, by whatever way, the server sets a cookie, and the names that it left here go.
import { forgetNames } from "../lib/kept.js";

if (/(^|; )left=/.test(document.cookie)) {
  forgetNames();
  document.cookie = "left=; max-age=0; path=/";
}
