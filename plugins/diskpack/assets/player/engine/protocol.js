/** The types of the data that passes between the page and the worker. Nothing loads this file. */

/** @import { Message } from "../../common/words.js" */

/** @typedef {"idle" | "loading" | "running" | "input" | "key" | "ready" | "failed"} State */

/** @typedef {{image: Uint8Array, version?: string}} Lent A disk of the shelf's. A blank one has no bytes. */

/** @typedef {{image: Uint8Array, version: string, isUndo: boolean}} Written It builds on `version`. */

/**
 * @typedef {object} Origin Where the program in memory came from.
 * @property {string} [program] The last file that was loaded, unless the memory was then cleared.
 * @property {boolean} isRetyped Whether it was typed or changed at the prompt.
 * @property {boolean} isStale Whether that file has since become another, or gone.
 * @property {number} promptLines How many have been entered in this run. Any may have changed it.
 */

/** @typedef {{name?: string, listing: string, seed: string}} InMemory */

/**
 * @typedef {object} Launch What the machine starts with.
 * @property {{F: Lent, R: Lent | undefined}} disks Drive R has none if it holds the very disk of F.
 * @property {boolean} [borrowed] Whether the disks are not the reader's, so that writes are not told.
 * @property {Mark} [mark] The reader's disk as the game last knew it.
 * @property {Moment} [moment] Where to go on from, in place of a program and a seed.
 * @property {boolean} [undoing] Whether that moment's disk is wanted too.
 * @property {boolean} [continuing] Whether to end a halt that the moment is in.
 * @property {string} [program] With neither this nor a source, it starts at the prompt.
 * @property {string} [source] A program that is on no disk.
 * @property {string} [seed] Digits, since a seed may be too long for a number.
 * @property {number} speed Steps a second; 0 is full speed.
 * @property {Record<string, number[]>} [breakpoints] Lines, by the name of a program in drive F.
 * @property {string[]} [answers] A playthrough to replay.
 * @property {Record<string, Record<string, string>>} [gloss] By program, then by string.
 */

/** @typedef {object} Mark Only `bridge/drive.py` reads it. */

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

/** @typedef {Omit<Look, "origin"> & {origin?: Origin, picture?: {bits: Uint8Array, width: number, height: number}}} Still */

/**
 * @typedef {object} Look The screen as it stands.
 * @property {string[]} rows
 * @property {[row: number, start: number, end: number][]} inverse
 * @property {{row: number, column: number, visible: boolean}} cursor
 * @property {string[]} subtitles Each row's English, or "".
 * @property {boolean} narrow Whether the picture keeps to the first 48 columns.
 * @property {string} [program] The name of the program in memory.
 * @property {Origin} origin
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
 * @property {{F?: Written, R?: Written}} written
 * @property {boolean} borrowed
 * @property {Halted} [halted]
 * @property {"resume" | "run" | "start"} [atRun] At the prompt, what the Run button should do.
 * @property {Failure} [failure] What the last line entered has run into.
 * @property {boolean} replaying
 * @property {string} seed
 */

/**
 * @typedef {object} Halted Where Continue would go on.
 * @property {number} line
 * @property {string} text That line, as LIST shows it.
 * @property {string[]} named The variables in it.
 * @property {[name: string, value: string][]} variables All of the program's.
 * @property {boolean} isOnF Whether the program is the file of its name in drive F.
 */

/** @typedef {{code?: string, meaning?: Message, message: Message}} Failure A refusal has no code. */

/** @typedef {{row: number, column: number, text: Message}} Fault A place in a source, from 1. */

/**
 * @typedef {{type: "boot", manifestUrl: string}
 *   | {type: "request", id: number, name: string, values: unknown[]}
 *   | {type: "drawn"}
 *   | {type: "visibility", hidden: boolean}} ToWorker
 */

/**
 * Frames come by their machines' slots. `after` is the id of the last request that they reflect.
 * @typedef {{type: "progress", loaded: number, total: number}
 *   | {type: "booted"}
 *   | {type: "reply", id: number, value?: unknown, refusal?: Message, faults?: Fault[]}
 *   | {type: "frames", frames: Record<string, Frame>, after: number}
 *   | {type: "unbootable", message: Message}
 *   | {type: "crashed", message: string}} FromWorker
 */

export {};
