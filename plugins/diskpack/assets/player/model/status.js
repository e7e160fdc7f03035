/** The model in words: what the strips above the screen and the shelf say. */

import { _, language, translated } from "../../common/words.js";
import { newest } from "../shelf/items.js";

/** @import { Item, Version } from "../shelf/items.js" */
/** @import { Drive } from "./drive.js" */
/** @import { Model } from "./model.js" */

/** How what the reader has differs from what was published, if it does. @param {Model} model */
export function label({ driveF, origin }) {
  const stale =
    origin?.isStale &&
    _("This game is running a different version of %(program)s from the one now on the disk.", {
      ...origin,
    });
  return [stale, diskLabel(driveF, origin?.isRetyped)].filter(Boolean).join(" ");
}

/** @param {Drive} drive @param {boolean} [isRetyped] */
function diskLabel(drive, isRetyped) {
  const { kind, title, drafts, isConflictCopy, wasBlank } = drive.item;
  if (wasBlank) return _("Your disk from drive R: not the published disk.");
  if (kind === "shared") {
    return isAsSent(drive.item) && !isRetyped
      ? _("%(title)s, from a shared link: not the published program.", { title })
      : _("Your changed copy of the shared program %(title)s: not as it was sent.", { title });
  }
  if (kind === "opened") return _("%(title)s, opened by you: not the published disk.", { title });
  if (isConflictCopy)
    return _("A conflict copy of %(title)s, from your shelf: not the published disk.", { title });
  if (!drive.isOwn)
    return _("Your copy of %(title)s, from your shelf: not this page's disk.", { title });
  if (drive.isRepublished) {
    return _(
      "Your changed copy: not the published disk. A new version has been published since you made it, and your changes are kept on the old one.",
    );
  }
  if (drive.loaded.image) return _("Your changed copy: not the published disk.");
  if (isRetyped) return _("Changed at the prompt: not the published program.");
  const hasDraft = drafts.some(({ name, isAside }) => name === drive.program && !isAside);
  return hasDraft ? _("Your edit is kept in the editor. It has not been run yet.") : "";
}

/** A first version has no difference, and a draft has no file until it is typed in. @param {Item} item */
function isAsSent(item) {
  const [first] = item.versions;
  if (!first) return !item.drafts.some(({ file }) => file);
  return first.cause === "shared" && !newest(item).difference;
}

/** @param {Drive} drive */
export function driveRLabel({ item, loaded, isRepublished }) {
  const disk = item.title;
  if (!loaded.image)
    return item.wasBlank ? _("A blank disk") : _("%(disk)s, as published", { disk });
  return isRepublished && !item.wasBlank
    ? _("Your copy of %(disk)s, made from an earlier published version", { disk })
    : titleOf(item);
}

/**
 * What is being played, when that is not simply the page's own program.
 * @param {Model} model
 * @returns {{text: string, action?: "take-over" | "new-game" | "old-game" | "menu", notes?: string}}
 */
export function caption(model) {
  const { machine, stored, published } = model;
  if (model.remark && machine.on) return { text: model.remark };
  if (model.damage || (stored?.isDamaged && !machine.on)) {
    const cause = model.damage ?? _("it is damaged, or a newer release stored it");
    const text = _("Your stored game cannot be restored: %(cause)s.", { cause });
    return { text, action: "new-game" };
  }
  if (model.isOutdated && !machine.on) {
    const text = _(
      "%(name)s has changed since your last game. Run starts the new version, and Undo then brings your game back.",
      { name: stored?.still?.origin?.program },
    );
    return { text, action: "old-game" };
  }
  if (model.still && !machine.on) {
    return { text: _("Your game is as you left it. Press Continue to resume.") };
  }
  if (!machine.latest) return { text: "" };

  const { replaying, borrowed, origin, atRun, state, failure } = machine.latest;
  if (replaying && state === "ready") {
    const text = _("The replay is halted at a breakpoint. Continue resumes it, and Step ends it.");
    return { text, action: "take-over" };
  }
  if (replaying) {
    const text = _("A replay is running. Press a key, click or tap to take over.");
    return { text, action: "take-over" };
  }
  const isGuest = model.runsPublished(published.program) && origin.program !== published.program;
  const guest = isGuest ? published.catalogue.get(origin.program) : undefined;
  const action = guest && state === "ready" ? "menu" : undefined;
  // The screen has the machine's own words, which say little to one who reads no English.
  if (failure && language() !== "en") return { text: explanation(failure), action };
  if (borrowed) {
    return {
      text: _("This game uses the published disk. Nothing that it saves is written to your copy."),
    };
  }
  if (!guest) return { text: "" };
  const title = guest.title ?? origin.program;
  const text =
    state === "ready" && atRun !== "resume"
      ? _("%(title)s has ended.", { title })
      : _("Now playing: %(title)s.", { title });
  return { text, action, notes: guest.notes };
}

/** What the machine is doing, for a reader who is at the listing and cannot see it. @param {Model} model */
export function activity({ machine: { state } }) {
  if (state === "input" || state === "key") return _("The program is waiting for your input.");
  return state === "ready" ? _("The machine is at the prompt.") : _("The program is running.");
}

/** @param {import("../engine/protocol.js").Failure} failure */
export function explanation({ code, meaning, message }) {
  const cause = translated(message);
  if (!meaning) return _("Stopped: %(cause)s.", { cause });
  const general = translated(meaning);
  const error = _("ERR %(code)s: %(meaning)s", { code, meaning: general });
  return cause === general ? `${error}.` : `${error} (${cause}).`;
}

/** @param {Item} item */
export function titleOf({ kind, title, isConflictCopy, disk, wasBlank }) {
  if (isConflictCopy) return _("A conflict copy of %(title)s", { title });
  if (wasBlank) return _("Your disk from drive R, beside %(disk)s", { disk });
  return {
    own: _("Your copy of %(title)s", { title }),
    shared: _("%(title)s, from a shared link", { title }),
    opened: _("%(title)s, opened by you", { title }),
  }[kind];
}

/** What made a version. @param {Version} version */
export function versionLabel({ cause, names, removed = [] }) {
  const files = names.join(", ");
  const saved = names.filter((name) => !removed.includes(name)).join(", ");
  const writes = [
    saved && _("Saved %(files)s", { files: saved }),
    removed.length && _("Removed %(files)s", { files: removed.join(", ") }),
  ];
  return {
    opened: _("As it was opened"),
    shared: _("As it was shared"),
    edit: _("Edited %(files)s", { files }),
    machine: writes.filter(Boolean).join(" · ") || _("Written by the machine"),
    undone: files ? _("Undid the changes to %(files)s", { files }) : _("Undid a write to the disk"),
    reverted: _("Back to the published disk"),
    restored: _("An earlier version, restored"),
    moved: _("Saved by an earlier release, in the old number format"),
    converted: _("Numbers checked and converted"),
  }[cause];
}
