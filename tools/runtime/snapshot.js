// Takes the snapshot of Python's memory that app/engine/boot.js restores.
import { devNull } from "node:os";
import { join } from "node:path";
import { loadLinked, writeFiles, xorInto } from "../../app/engine/boot.js";
import { quit, ROOT, source } from "../project.js";

/** @typedef {import("../../app/engine/boot.js").Module} Module */
/** @typedef {import("../../app/engine/boot.js").Files} Files */

export const PYODIDE = join(ROOT, "node_modules/pyodide");
export const UNDER_NODE = { indexURL: PYODIDE, stdLibURL: devNull };
export const STANDARD = "lib/python3.14";
const BLOCK = 2 ** 16;

/**
 * The memory after prelude.py, and the paths of the modules that it did not import.
 * @param {Files} modules
 * @param {Files} extensions
 */
export async function takeSnapshot(modules, extensions) {
  // Python would keep a copy of each extension's file in its memory, though they are linked already.
  const blanks = Object.fromEntries(
    Object.keys(extensions).map((path) => [path, new Uint8Array(1)]),
  );
  const pyodide = await loadLinked(extensions, {
    ...UNDER_NODE,
    _makeSnapshot: true,
    // Otherwise the path of this script on the builder's machine is published in the snapshot.
    _sysExecutable: "/python",
    env: {
      PYTHONPATH: `/${STANDARD}`,
      PYTHONHASHSEED: "0",
      PYTHONNODEBUGRANGES: "1",
      LANG: "C.UTF-8",
    },
    fsInit: async (FS) => writeFiles(FS, { ...modules, ...blanks }),
  });
  /** @type {Module} */
  const module = Reflect.get(pyodide, "_module");
  const initialMemory = module.HEAPU8.length;
  const functions = module.wasmTable.length;
  pyodide.runPython(source("tools/runtime/prelude.py"));
  /** @type {string[]} */
  const left = pyodide.runPython(`seal(${JSON.stringify(Object.keys(modules))})`).split("\n");
  for (let slot = functions; slot < module.wasmTable.length; slot++) {
    if (module.wasmTable.get(slot)) quit("The prelude imported an extension that is not linked.");
  }

  clearFreeMemory(module, module._sbrk(0));
  if (module.HEAPU8.length > initialMemory) quit("The prelude outgrew Pyodide's first memory.");
  const whole = pyodide.makeMemorySnapshot();
  const header = whole.subarray(0, whole.length - module.HEAPU8.length);
  return { snapshot: { header, ...changedBlocks(module) }, left };
}

/**
 * The memory XORed with what it held just after linking, in blocks named by their addresses, less
 * those that are zero. The WebAssembly files already carry megabytes of constants.
 * @param {Module} module
 */
function changedBlocks({ HEAP32, linked }) {
  const words = HEAP32.slice();
  xorInto(words, linked);
  /** @type {Files} */
  const blocks = {};
  for (let address = 0; address < words.byteLength; address += BLOCK) {
    const block = new Uint8Array(words.buffer, address, BLOCK);
    if (block.some(Boolean)) blocks[address] = block;
  }
  return blocks;
}

/**
 * Freed blocks still hold old data, which compresses badly. This claims and zeroes them all.
 * @param {Module} module
 * @param {number} top
 */
function clearFreeMemory(module, top) {
  const claimed = [];
  for (let size = 2 ** 16; size >= 8; size /= 2) {
    for (let address = 0; address < top; ) {
      address = module._malloc(size);
      module.HEAPU8.fill(0, address, address + size);
      claimed.push(address);
    }
  }
  for (const address of claimed) module._free(address);
}
