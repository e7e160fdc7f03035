/**
 * Lets a reader answer the question on the screen while the machine is still loading.
 * The keys are held for the machine as usual. This only echoes them, and sees that they reach the
 * game whose screen it is.
 */

/** @import { Launch, OpenLine, Still } from "../engine/protocol.js" */
/** @typedef {{still?: Still, line: OpenLine, isEntered: boolean}} Echo With no still, it is on the build's screen. */

export const BUILD_SEED = "0";
const COLUMNS = 80;

export class EarlyAnswer {
  /** @type {{run: number, line: OpenLine, still?: Still} | undefined} */
  #question;
  #machine;

  /** @param {import("../engine/machine.js").Machine} machine */
  constructor(machine) {
    this.#machine = machine;
  }

  /** @returns {Echo | undefined} Nothing, unless a question is being shown ahead of the machine. */
  get echo() {
    const { state, runs, held } = this.#machine;
    if (state !== "loading" || !held || this.#question?.run !== runs) return undefined;
    return { still: this.#question.still, ...typedInto(this.#question.line, held) };
  }

  /** @param {OpenLine} [line] @param {Still} [still] The stored game's, if the line is on that. */
  begin(line, still) {
    this.#question = line && { run: this.#machine.runs, line, still };
  }

  /** What to change in the launch, which is known once Python is ready. @returns {Promise<Partial<Launch>>} */
  async settle() {
    if (!this.echo || this.echo.still) return {};
    await this.#machine.boot();
    const hasTyped = this.#machine.held?.some(([name]) => name === "type" || name === "press");
    return hasTyped ? { seed: BUILD_SEED, hurried: true } : {};
  }
}

/** As the machine's own `LineEditor`. @param {OpenLine} line @param {unknown[][]} controls */
function typedInto(line, controls) {
  let { text, cursor } = line;
  let isEntered = false;
  for (const key of controls.flatMap(keysOf)) {
    isEntered = key === "\n" || typeof key === "number";
    if (isEntered) break;
    const [before, after] = [text.slice(0, cursor), text.slice(cursor)];
    /** @type {Record<string, [string, number]>} */
    const edits = {
      LEFT: [text, cursor - 1],
      RIGHT: [text, cursor + 1],
      BACKSPACE: [before.slice(0, -1) + after, cursor - 1],
      DELETE: [before + after.slice(1), cursor],
      INSERT: [`${before} ${after}`, cursor],
      LINE_ERASE: ["", 0],
      RECALL: [line.initial, 0],
    };
    const isCharacter = /^[ -^А-Я¤]$/.test(String(key));
    const typed = before + String(key).replace("$", "¤") + after.slice(1);
    [text, cursor] = edits[key] ?? (isCharacter ? [typed, cursor + 1] : [text, cursor]);
    text = text.slice(0, line.limit);
    cursor = Math.max(0, Math.min(cursor, text.length));
  }
  return { line: { ...line, text: text.padEnd(line.text.length), cursor }, isEntered };
}

/** @param {unknown[]} control @returns {(string | number)[]} */
function keysOf([name, value]) {
  if (name === "type") return [...String(value).toUpperCase().replaceAll("Ё", "Е")];
  return name === "press" ? [/** @type {string | number} */ (value)] : [];
}

/** @param {Pick<Still, "rows" | "inverse">} screen @param {Echo} echo */
export function withEcho({ rows, inverse }, { line, isEntered }) {
  const cells = rows.map((row) => row.padEnd(COLUMNS)).join("");
  const shown = cells.slice(0, line.place) + line.text + cells.slice(line.place + line.text.length);
  const at = Math.min(line.place + line.cursor, cells.length - 1);
  return {
    rows: rows.map((_, row) => shown.slice(row * COLUMNS, (row + 1) * COLUMNS).trimEnd()),
    inverse,
    cursor: { row: Math.floor(at / COLUMNS), column: at % COLUMNS, visible: !isEntered },
  };
}
