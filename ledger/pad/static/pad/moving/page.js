// Starting a group from the file that another Niutally gave.
import { Api, newKey, Problem } from "../lib/api.js";
import { field, h, icon, show } from "../lib/dom.js";
import { remember } from "../lib/storage.js";
import { gettext } from "../lib/words.js";
import { writing } from "../parts/form-dialog.js";
import { drawPage } from "../people/parts.js";

/** @import { MyClub } from "../people/types.js" */

// As the server's. It hangs up on a larger upload, which would look like a bad connection.
const MOST_MIB = 32;
const api = new Api();
// With the same file, a retry after a lost answer finds the same group.
const key = newKey();

const isSignedIn = () => api.get("account/").then(() => true, (problem) => (problem.status === 401 ? false : Promise.reject(problem)));

/**
 * Sends the file, and waits for as long as the server takes. Unlike `fetch`, this can tell how much has gone.
 * @param {File} file
 * @param {(share: number) => void} onProgress
 * @returns {Promise<MyClub>}
 */
function upload(file, onProgress) {
  const request = new XMLHttpRequest(), form = new FormData();
  form.append("file", file);
  request.open("POST", api.url("club-files/"));
  request.responseType = "json";
  for (const [name, value] of Object.entries({ ...api.headers(), "Idempotency-Key": key })) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  return new Promise((resolve, reject) => {
    const lost = { code: "offline", detail: gettext("No answer came. Try again: the group won't be made twice.") };
    request.onloadend = () => (request.status === 201 && request.response ? resolve(request.response) : reject(new Problem(request.status, request.response ?? lost)));
    request.send(form);
  });
}

/** @param {MyClub} club */
function arrived(club) {
  return h(
    ".stack.roomy",
    h("section.felt.hero", h("h2", club.name), h("p", gettext("The group has arrived, and every round has been checked."))),
    h("p", gettext("The old links don't lead here. Send the others a new one, and each taps their own name.")),
    h("a.button.primary.big", { href: `/pad/${club.slug}/members/` }, icon("people"), gettext("Members and invitations")),
    h("a.button", { href: `/me/?club=${club.slug}` }, gettext("Which player are you?")),
  );
}

/** @param {boolean} signedIn */
function fileForm(signedIn) {
  // No `accept`: some Android pickers then grey out a ZIP that came through a chat.
  const chosen = h("input", { type: "file", required: true });
  const name = h("input", { autocomplete: "nickname", maxlength: 50, required: true });
  const status = h("p.muted", { role: "status" });

  /** @param {number} share */
  function showProgress(share) {
    const sending = gettext("Sending the file: {percent}%", { percent: Math.floor(100 * share) });
    status.textContent = share < 1 ? sending : gettext("Checking every round. A large group takes a few minutes.");
  }

  const onsubmit = writing(async () => {
    const [file] = chosen.files;
    if (file.size > MOST_MIB * 2 ** 20) {
      throw new Problem(413, { code: "too_large", detail: gettext("The file is larger than {most} MiB. Ask whoever runs this server to take it in.", { most: MOST_MIB }) });
    }
    if (!(await isSignedIn())) await api.post("users/", { name: name.value, cookie: true });
    const club = await upload(file, showProgress).finally(() => (status.textContent = ""));
    remember("club", club.slug);
    show(document.getElementById("main"), arrived(club));
  });
  return h(
    "form.stack.roomy",
    { onsubmit },
    h("p", gettext("Choose the ZIP that you downloaded from the group's old server, under “Members and invitations”. You become the new group's owner, and the old one doesn't change.")),
    !signedIn && field(gettext("Your name"), name),
    field(gettext("The group's file"), chosen),
    status,
    onsubmit.error,
    h("button.button.primary.big", { type: "submit" }, gettext("Start the group")),
  );
}

drawPage(async () => fileForm(await isSignedIn()));
