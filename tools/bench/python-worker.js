// The worker of browser.py: starts Python, runs one source, and answers with what it printed.

const BOOT_MODULE = "./assets/diskpack/runtime/boot.js";

/** @param {MessageEvent<{manifest: string, source: string, files?: string[]}>} event */
self.onmessage = async ({ data: { manifest, source, files = [] } }) => {
  /** @type {number[][]} */
  const progress = [];
  try {
    /** @type {typeof import("../../plugins/diskpack/assets/runtime/boot.js")} */
    const { bootPython } = await import(BOOT_MODULE);
    const pyodide = await bootPython(manifest, (loaded, total) => progress.push([loaded, total]));
    for (const name of files) {
      const response = await fetch(`files/${encodeURIComponent(name)}`);
      const path = `${pyodide.FS.cwd()}/${name}`;
      pyodide.FS.mkdirTree(pyodide.PATH.dirname(path));
      pyodide.FS.writeFile(path, new Uint8Array(await response.arrayBuffer()));
    }
    let printed = "";
    pyodide.setStdout({ batched: (line) => (printed += `${line}\n`) });
    pyodide.runPython(source);
    self.postMessage({ printed, progress });
  } catch (error) {
    self.postMessage({ error: error instanceof Error ? error.message : String(error), progress });
  }
};
