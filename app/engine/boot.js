// Starts Python from a snapshot of its memory. The worker, the build and the tests under Node all
// use this, which is why it is JavaScript. It leans on the insides of the pinned Pyodide.
import { unzipSync } from "fflate";
import { loadPyodide } from "pyodide";
import createModule from "pyodide/pyodide.asm.mjs";

/** @typedef {Record<string, Uint8Array>} Files */
/** @typedef {NonNullable<Parameters<typeof loadPyodide>[0]>} Options */
/** @typedef {import("pyodide/pyodide.asm.mjs").Module} Module */

const NO_PACKAGES = JSON.stringify({ info: { abi_version: "2026_0" }, packages: {} });

/**
 * @param {import("pyodide").PyodideAPI["FS"]} FS
 * @param {Files} files
 */
export function writeFiles(FS, files) {
  for (const [path, bytes] of Object.entries(files)) {
    FS.mkdirTree(`/${path.slice(0, path.lastIndexOf("/"))}`);
    FS.writeFile(`/${path}`, bytes, { canOwn: true });
  }
}

/**
 * Python with NumPy already imported.
 * @param {Files} start The header and blocks of tools/runtime/snapshot.js, and the extensions.
 * @param {() => Uint8Array} rest Gives the archive of all other modules, if one is ever imported.
 * @param {Options} options
 */
export async function boot({ header, ...start }, rest, options) {
  /** @param {RegExp} pattern */
  const only = (pattern) =>
    Object.fromEntries(Object.entries(start).filter(([name]) => pattern.test(name)));
  const pyodide = await loadLinked(
    only(/\.so$/),
    { ...options, _loadSnapshot: header },
    only(/^\d+$/),
  );
  const finder = pyodide.globals.get("rest");
  finder.unpack = () => writeFiles(pyodide.FS, unzipSync(rest()));
  finder.destroy();
  return pyodide;
}

/**
 * Pyodide with compiled extensions linked before any of its code runs. They then lie at the same
 * addresses when a snapshot is made and when it is restored, whatever the browser.
 * @param {Files} extensions
 * @param {Options} options
 * @param {Files} [blocks]
 */
export function loadLinked(extensions, options, blocks = {}) {
  /** @param {object} settings */
  async function createPyodideModule(settings) {
    // Emscripten turns the settings into the module itself.
    const module = /** @type {Module} */ (settings);
    const { instantiateWasm } = module;
    module.instantiateWasm = (imports, receive) =>
      instantiateWasm(imports, (...instance) => {
        receive(...instance);
        link(module, extensions);
        module.linked = module.HEAPU8.slice(0, module._sbrk(0));
      });
    await createModule(module);
    adaptRestore(module, blocks);
    return /** @type {never} */ (module);
  }
  return loadPyodide({ ...options, lockFileContents: NO_PACKAGES, createPyodideModule });
}

/**
 * @param {Module} module
 * @param {Files} extensions
 */
function link(module, extensions) {
  for (const [path, bytes] of Object.entries(extensions)) {
    const name = `/${path}`;
    const exports = module.loadWebAssemblyModule(bytes, { nodelete: true }, name, {});
    module.LDSO.loadedLibsByName[name] = { name, exports, refcount: Infinity, global: false };
  }
}

/**
 * Restores the blocks, but keeps the one word of memory that depends on the browser: the address
 * of Python's fast way to call C, which exists only where WebAssembly has garbage collection.
 * @param {Module} module
 * @param {Files} blocks
 */
function adaptRestore(module, blocks) {
  const { restoreSnapshot } = module.API;
  module.API.restoreSnapshot = (header) => {
    const offset = module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4];
    const word = (module.__PyRuntime + offset) / 4;
    const trampoline = module.HEAP32[word];
    module.HEAPU8.fill(0, module.linked.length, module._sbrk(0)).set(module.linked);
    module.linked = new Uint8Array();
    for (const [address, block] of Object.entries(blocks)) {
      xorInto(module.HEAP32.subarray(Number(address) / 4), block);
    }
    module.HEAP32[word] = trampoline;
    return restoreSnapshot(header);
  };
}

/**
 * @param {Int32Array} words
 * @param {Uint8Array} bytes
 */
export function xorInto(words, bytes) {
  const other = new Int32Array(bytes.slice().buffer);
  for (let index = 0; index < other.length; index++) words[index] ^= other[index];
}
