/** What the parts of the workbench all work with. Nothing loads this file. */

/**
 * @typedef {object} Bench
 * @property {import("../shelf/published.js").Published} published
 * @property {import("../shelf/shelf.js").Shelf} shelf
 * @property {import("../shelf/drive.js").Drive} drive
 * @property {import("../engine/machine.js").Machine} machine Asked to assemble and list, never run.
 */

export {};
