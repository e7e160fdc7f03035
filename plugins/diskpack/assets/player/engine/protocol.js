/** The types of the data that passes between the page and the worker. Nothing loads this file. */

/** @typedef {"idle" | "loading" | "running" | "input" | "key" | "ready" | "failed"} State */

/**
 * @typedef {object} Launch What the machine starts with.
 * @property {Uint8Array} image
 * @property {string} [version] The image's, on the shelf.
 * @property {{image: Uint8Array, version?: string}} [removable] Drive R's. No bytes mean a blank disk.
 * @property {boolean} [borrowed] Whether the image is not the reader's, so that writes are not told.
 * @property {Mark} [mark] The reader's disk as the game last knew it.
 * @property {Moment} [moment] Where to go on from, in place of a program and a seed.
 * @property {boolean} [undoing] Whether that moment's disk is wanted too.
 * @property {string} [program] With none, it starts at the prompt.
 * @property {string} [seed] Digits, since a seed may be too long for a number.
 * @property {number} speed Steps a second; 0 is full speed.
 * @property {string[]} [answers] A playthrough to replay.
 * @property {Record<string, Record<string, string>>} [gloss] By program, then by string.
 */

/** @typedef {{era: number, checksum: number, removable?: Mark}} Mark See `bridge/drive.py`. */

/**
 * A game at one instant. It has more fields, which only `bridge/session.py` reads.
 * @typedef {{snapshot: Uint8Array, borrowed: boolean}} Moment
 */

/**
 * @typedef {object} Kept The reply to "keep".
 * @property {Moment} now
 * @property {Moment[]} past The moment before each answer since the last "keep".
 * @property {Mark} [mark] None for a borrowed disk.
 * @property {Still} still
 * @property {boolean} isOver Whether the program has ended, and left nothing to go on with.
 */

/** @typedef {Look & {picture?: {bits: Uint8Array, width: number, height: number}}} Still */

/**
 * @typedef {object} Look The screen as it stands.
 * @property {string[]} rows
 * @property {[row: number, start: number, end: number][]} inverse
 * @property {{row: number, column: number, visible: boolean}} cursor
 * @property {string[]} subtitles Each row's English, or "".
 * @property {boolean} narrow Whether the picture keeps to the first 48 columns.
 * @property {string} [program] The name of the program in memory.
 * @property {string} [filedAs] That name or, once the program is retyped, the last that it had.
 */

/** @typedef {Look & News} Frame */

/**
 * @typedef {object} News What has happened since the last frame.
 * @property {State} state
 * @property {string[]} finished New rows of the transcript.
 * @property {string} unfinished The row after them.
 * @property {[text: string, english: string][]} spoken New output, without the echo.
 * @property {string} printer New printer output.
 * @property {{picture?: ImageData, plotter?: ImageData}} drawings Only those that have changed,
 *   with their lit dots opaque. One that is now blank has its key, and no value.
 * @property {boolean} beeped
 * @property {Uint8Array} [image] The disk, if it has been written to.
 * @property {string} version The version of the reader's copy that the machine's disk builds on.
 * @property {{image: Uint8Array, version: string}} [removable] The same for drive R, once written to.
 * @property {boolean} borrowed
 * @property {boolean} retyped Whether the program was typed or changed at the prompt.
 * @property {{line: number, variables: [name: string, value: string][]}} [halted]
 * @property {"resume" | "run" | "start"} [atRun] At the prompt, what the Run button should do.
 * @property {{code?: string, message: string}} [failure] What the last line entered has run into.
 * @property {boolean} replaying
 * @property {string} seed
 */

/** @typedef {{row: number, column: number, text: string}} Fault A place in a source, from 1. */

/**
 * @typedef {{type: "boot", manifestUrl: string}
 *   | {type: "request", id: number, name: string, values: unknown[]}
 *   | {type: "drawn"}
 *   | {type: "visibility", hidden: boolean}} ToWorker
 */

/**
 * A frame's `after` is the id of the last request that it reflects.
 * @typedef {{type: "progress", loaded: number, total: number}
 *   | {type: "booted"}
 *   | {type: "reply", id: number, value?: unknown, refusal?: string, faults?: Fault[]}
 *   | {type: "frame", frame: Frame, after: number}
 *   | {type: "unbootable" | "crashed", message: string}} FromWorker
 */

export {};
