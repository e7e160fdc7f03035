/** Making the disk one's own: joins the model to the editor, sharing, files and the shelf's panel. */

import { Disks } from "../model/disks.js";
import { Editing } from "../model/editing.js";
import { isLink } from "../shelf/sharelink.js";
import { Editor } from "./editor.js";
import { offerFiles } from "./files.js";
import { ProgramList } from "./programs.js";
import { SharePanel } from "./sharing.js";
import { ShelfPanel } from "./shelfpanel.js";
import { showStrips } from "./strips.js";

const OWN_WORK = ["edit", "machine", "opened"];
let hasAskedToPersist = false;

/**
 * @param {import("../../common/parts.js").Parts} parts @param {import("../model/model.js").Model} model
 * @param {string} fragment The address's, as the reader opened it.
 */
export function mountWorkbench(parts, model, fragment) {
  const editing = new Editing(model);
  const disks = new Disks(model, editing);
  showStrips(parts, model);
  offerFiles(parts, model, disks);
  new Editor(parts, model, editing);
  new SharePanel(parts, model, editing);
  new ShelfPanel(parts, model, disks);
  new ProgramList(parts, model, disks);

  parts.ignoreSecondClicks(":is(.iskra-label, [data-shelf]) button, [data-action=run-edit]");
  for (const type of ["keydown", "input", "pointerdown"]) {
    const options = { capture: true, signal: parts.signal };
    parts.root.addEventListener(type, () => model.interrupt(), options);
  }
  parts.listen(window, "hashchange", (/** @type {HashChangeEvent} */ { newURL }) =>
    disks.followLink(new URL(newURL).hash),
  );
  parts.listen(window, "pageshow", () => model.catchUp()); // a page that was put away heard nothing
  model.on("left link", () => {
    if (!isLink(location.hash)) return;
    history.replaceState(history.state, "", location.pathname + location.search);
  });
  model.on("shelf", () => {
    const hasWork = model.drives.some(({ loaded }) => OWN_WORK.includes(loaded.version.cause));
    if (hasAskedToPersist || !hasWork || !model.machine.booted) return;
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  });
  disks.restore(fragment, () => localStorage);
}
