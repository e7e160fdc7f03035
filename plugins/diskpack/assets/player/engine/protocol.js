/** The types of the data that passes between the page and the worker. Nothing loads this file. */

/** @typedef {"idle" | "loading" | "running" | "input" | "key" | "ready" | "failed"} State */

/**
 * @typedef {object} Launch What the machine starts with.
 * @property {Uint8Array} image
 * @property {string} [program] With none, it starts at the prompt.
 * @property {string} [seed] Digits, since a seed may be too long for a number.
 * @property {number} speed Steps a second; 0 is full speed.
 * @property {string[]} [answers] A playthrough to replay.
 * @property {Record<string, Record<string, string>>} [gloss] By program, then by string.
 */

/**
 * @typedef {object} Frame The screen as it stands, and what has happened since the last frame.
 * @property {State} state
 * @property {string[]} rows
 * @property {[row: number, start: number, end: number][]} inverse
 * @property {{row: number, column: number, visible: boolean}} cursor
 * @property {string[]} subtitles Each row's English, or "".
 * @property {string[]} finished New rows of the transcript.
 * @property {string} unfinished The row after them.
 * @property {[text: string, english: string][]} spoken New output, without the echo.
 * @property {string} printer New printer output.
 * @property {{picture?: ImageData, plotter?: ImageData}} drawings Only those that have changed,
 *   with their lit dots opaque. One that is now blank has its key, and no value.
 * @property {boolean} narrow Whether the picture keeps to the first 48 columns.
 * @property {boolean} beeped
 * @property {Uint8Array} [image] The disk, if it has been written to.
 * @property {string} [program] The name of the program in memory.
 * @property {boolean} retyped Whether that program was typed or changed at the prompt.
 * @property {{line: number, variables: [name: string, value: string][]}} [halted]
 * @property {boolean} stopped Whether it was a STOP that halted the program.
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
