// Packs the runtime into four gzipped files, each cached under the hash of what it is made from.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { gzip } from "libdeflate";
import { loadPyodide, version } from "pyodide";
import { boot } from "../../app/engine/boot.js";
import { venvPython } from "../install.js";
import { cached, digest, ROOT, readTree, run, source } from "../project.js";
import { PYODIDE, STANDARD, takeSnapshot, UNDER_NODE } from "./snapshot.js";

// At this level libdeflate packs about 5% tighter than zlib can.
const EFFORT = 10;
const LINKED = /numpy\/(_core\/_multiarray_umath|linalg\/_umath_linalg)\..*\.so$/;

/** @param {Record<string, Uint8Array>} files */
const archive = (files) => gzip(zipSync(files, { level: 0, mtime: "2000-01-01T00:00" }), EFFORT);

/**
 * The folder of the wheels that a requirements file pins, each checked against its hash.
 * @param {string} pins
 */
export function fetchWheels(pins = "tools/runtime/wheels.txt") {
  return cached(`wheels-${digest(source(pins))}`, (folder) => {
    console.error("Fetching Python packages for the browser");
    run(
      ...[venvPython(), "-m", "pip", "download", "--quiet", "--disable-pip-version-check"],
      ...["--no-deps", "--only-binary=:all:", "--require-hashes", "-r", pins, "-d", folder],
      ...["--python-version", "3.14", "--implementation", "cp"],
      ...["--platform", "pyemscripten_2026_0_wasm32"],
    );
  });
}

/** The folder of a zip of every module that the page ships, as bytecode. */
function precompile() {
  const script = source("tools/runtime/bytecode.py") + source("tools/runtime/precompile.py");
  const key = digest(version, script, source("tools/runtime/wheels.txt"));
  return cached(`bytecode-${key}`, async (folder) => {
    const wheels = await fetchWheels();
    console.error("Compiling Python's library and NumPy");
    const pyodide = await loadPyodide({ indexURL: PYODIDE });
    pyodide.mountNodeFS("/wheels", wheels);
    pyodide.runPython(`${script}\nprecompile("/wheels", "/modules.zip", bytecode)`);
    writeFileSync(join(folder, "modules.zip"), pyodide.FS.readFile("/modules.zip"));
  });
}

/** The folder of `wasm`, `start` and `rest`: all that does not depend on Trodden's own Python. */
export function packInterpreter() {
  const recipe = Object.values(readTree(join(ROOT, "tools/runtime")));
  const key = digest(version, source("app/engine/boot.js"), ...recipe);
  return cached(`interpreter-${key}`, async (folder) => {
    const modules = unzipSync(readFileSync(join(await precompile(), "modules.zip")));
    /** @param {string[]} paths */
    const pick = (paths) => Object.fromEntries(paths.map((path) => [path, modules[path]]));
    const extensions = pick(Object.keys(modules).filter((path) => LINKED.test(path)));

    console.error("Taking a snapshot of Python with NumPy imported");
    const { snapshot, left } = await takeSnapshot(modules, extensions);

    const wasm = readFileSync(join(PYODIDE, "pyodide.asm.wasm"));
    writeFileSync(join(folder, "wasm"), gzip(wasm, EFFORT));
    writeFileSync(join(folder, "start"), archive({ ...snapshot, ...extensions }));
    writeFileSync(join(folder, "rest"), archive(pick(left)));
  });
}

/** The page's interpreter, under Node. */
export async function bootPacked() {
  const folder = await packInterpreter();
  /** @param {string} name */
  const read = (name) => new Uint8Array(gunzipSync(readFileSync(join(folder, name))));
  return boot(unzipSync(read("start")), () => read("rest"), UNDER_NODE);
}

/** The folder of `library`: Trodden's own bytecode. */
async function packLibrary() {
  const files = Object.entries(readTree(join(ROOT, "py"))).filter(
    ([path]) => path.endsWith(".py") && !path.startsWith("trodden/cli"),
  );
  const key = digest(await packInterpreter(), ...files.flat());
  return cached(`library-${key}`, async (folder) => {
    const pyodide = await bootPacked();
    const bytecode = pyodide.runPython(`${source("tools/runtime/bytecode.py")}\nbytecode`);
    const packed = files.map(([name, bytes]) => {
      const path = `${STANDARD}/site-packages/${name}`;
      return [`${path}c`, bytecode(new TextDecoder().decode(bytes), path).toJs()];
    });
    writeFileSync(join(folder, "library"), archive(Object.fromEntries(packed)));
  });
}

/** The four files that the worker downloads, by name. */
export async function packRuntime() {
  const folders = [await packInterpreter(), await packLibrary()];
  return Object.fromEntries(
    folders.flatMap((folder) =>
      readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]),
    ),
  );
}
