// The session's two QR codes: one for scoring and one for watching.
import { attempt, confirmed, openDialog, toast } from "../lib/dialogs.js";
import { h, icon, segments, show } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { copyFrom } from "../parts/copying.js";

const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

async function linkCard(table, role, reload) {
  const link = await table.api.post(`${table.path}links/`, { role });
  const code = await table.api.get(`${table.path}links/${link.id}/qr/`, { text: true });
  const box = h("input", { readonly: true, value: link.url, "aria-label": gettext("Link") });
  const revoke = attempt(async () => {
    const warning = gettext("Phones that use it lose access at once. A new link takes its place.");
    if (!(await confirmed(gettext("Revoke this link?"), warning, gettext("Revoke")))) return;
    await table.api.post(`${table.path}links/${link.id}/revoke/`);
    await reload();
    toast(gettext("Revoked. This is the new link."));
  });
  const scope = role === "scorer" ? gettext("Whoever has this can keep score here until the session ends.") : gettext("Whoever has this can watch this session, and change nothing.");
  return [
    h("img.qr", { src: `data:image/svg+xml,${encodeURIComponent(code)}`, alt: gettext("QR code") }),
    h("p.muted.small.centre", scope),
    THIS_COMPUTER.test(new URL(link.url).hostname) && h("p.notice", gettext("This address works only on this computer. For phones, start the server with --lan.")),
    h(".row", box, h("button.button.compact", { onclick: () => copyFrom(box) }, icon("copy"), gettext("Copy"))),
    !table.api.token && h("button.button.quiet.danger", { onclick: revoke }, gettext("Revoke this link")),
  ];
}

export function openShare(table) {
  const dialog = openDialog(gettext("Share"));
  const roles = [["viewer", gettext("For watching")], ["scorer", gettext("For scoring")]];
  async function choose(role) {
    const card = h(".stack.link-card");
    show(dialog.body, !table.session.closed && segments(gettext("Link"), roles, role, choose), card);
    show(card, await linkCard(table, role, () => choose(role)).catch((problem) => h("p.notice.error", problem.message)));
  }
  choose("viewer");
}
