// Calls one Python function under Pyodide. The job comes as JSON on standard input (see
// bytecode.py), and the text that the function returns goes to standard output.

import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const job = JSON.parse(await text(process.stdin));
try {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(pathToFileURL(job.loader).href);
  const glue = await import(pathToFileURL(job.glue).href);
  const pyodide = await loadPyodide({
    createPyodideModule: glue.default,
    indexURL: dirname(job.wasm),
    stdLibURL: job.library,
    lockFileContents: job.lock,
    env: {
      PYTHONHASHSEED: "0", // the same sources must give the same bytecode
      PYTHONNODEBUGRANGES: "1", // with no source to underline, column numbers are dead weight
    },
    fsInit: async (files, { sitePackages }) =>
      files.writeFile(`${sitePackages}/sitecustomize.py`, job.sitecustomize),
    stdout: console.error,
  });
  pyodide.runPython(job.script);
  process.stdout.write(pyodide.globals.get(job.function)(job.argument));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
