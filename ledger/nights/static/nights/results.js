// A night's public results: their picture for a group chat, and printing them.
import { gettext } from "../pad/lib/words.js";
import { placesPicture } from "../pad/parts/places-picture.js";
import { openPicture } from "../pad/parts/saving-pictures.js";

document.getElementById("picture")?.addEventListener("click", () => {
  const picture = JSON.parse(document.getElementById("picture-data")?.textContent ?? "");
  openPicture(gettext("Results picture"), placesPicture(picture), `${picture.title}.png`, picture.title);
});

// Paper can't be unfolded.
addEventListener("beforeprint", () => document.querySelector(".corrections")?.setAttribute("open", ""));
