/** One Pyodide for a test file, with our Python read from the checkout. */

import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

export const python = await loadPyodide();
for (const folder of ["tools", "plugins"]) {
  python.mountNodeFS(`/${folder}`, fileURLToPath(new URL(`../../${folder}`, import.meta.url)));
}

const helpers = python.runPython(`
import sys
sys.path[:0] = ["/tools", "/plugins"]
sys.dont_write_bytecode = False  # the next test file then starts sooner
import iskra

def build(sources, has_catalogue):
    disk = iskra.Disk.blank()
    for name, text in sources.to_py().items():
        disk.save(name, iskra.parse_source(text).program)
    if not has_catalogue:
        disk.write_sectors(0, [bytes(256)] * disk.index_sectors)
    return bytes(disk)

def programs(image):
    disk = iskra.Disk(image.to_bytes())
    live = [file for file in disk.files if file.type == "program" and not file.scratched]
    return {file.name: iskra.list_program(disk.read(file)) for file in live}

def strays(image):
    return iskra.Disk(image.to_bytes()).stray_sectors()

dict(build=build, programs=programs, strays=strays)
`);

const call = (name, ...values) =>
  helpers
    .get(name)(...values)
    .toJs({ dict_converter: Object.fromEntries });

export const diskWith = (sources, hasCatalogue = true) => call("build", sources, hasCatalogue);
/** Each live program's listing, by its name. */
export const programsOn = (image) => call("programs", image);
export const straySectorsOn = (image) => call("strays", image);
