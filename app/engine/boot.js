// Starts Python from a snapshot of its memory. The worker, the build and the tests under Node all
// use this, which is why it is JavaScript. It leans on the insides of the pinned Pyodide.
import { unzipSync } from "fflate";
import { loadPyodide } from "pyodide";
import createModule from "pyodide/pyodide.asm.mjs";

/** @typedef {Record<string, Uint8Array>} Files */
/** @typedef {NonNullable<Parameters<typeof loadPyodide>[0]>} Options */
/** @typedef {import("pyodide/pyodide.asm.mjs").Module} Module */

export const SNAPSHOT = "snapshot";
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
 * @param {Files} start The snapshot, and the compiled extensions that it refers to.
 * @param {() => Uint8Array} rest Gives the archive of all other modules, if one is ever imported.
 * @param {Options} options
 */
export async function boot({ [SNAPSHOT]: snapshot, ...extensions }, rest, options) {
  const pyodide = await loadLinked(extensions, { ...options, _loadSnapshot: snapshot });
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
 */
export function loadLinked(extensions, options) {
  /** @param {object} settings */
  async function createPyodideModule(settings) {
    // Emscripten turns the settings into the module itself.
    const module = /** @type {Module} */ (settings);
    const { instantiateWasm } = module;
    module.instantiateWasm = (imports, receive) =>
      instantiateWasm(imports, (...instance) => {
        receive(...instance);
        link(module, extensions);
        module.linked = module.HEAP32.slice(0, module._sbrk(0) / 4);
      });
    await createModule(module);
    adaptRestore(module);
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
 * Makes room for the snapshot, and keeps the one word of memory that depends on the browser: the
 * address of Python's fast way to call C, which exists only where WebAssembly has garbage collection.
 * @param {Module} module
 */
function adaptRestore(module) {
  const { restoreSnapshot } = module.API;
  module.API.restoreSnapshot = (snapshot) => {
    const offset = module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4];
    const word = (module.__PyRuntime + offset) / 4;
    const trampoline = module.HEAP32[word];
    module._emscripten_resize_heap(Math.max(snapshot.length, module.HEAP32.byteLength + 1));
    const state = restoreSnapshot(snapshot);
    toggleLinked(module);
    module.HEAP32[word] = trampoline;
    return state;
  };
}

/**
 * XORs the memory with what it held just after linking. A snapshot is stored that way, so the
 * megabytes of constants that the WebAssembly files already carry compress to nothing.
 * @param {Module} module
 */
export function toggleLinked({ HEAP32, linked }) {
  for (let word = 0; word < linked.length; word++) HEAP32[word] ^= linked[word];
}
