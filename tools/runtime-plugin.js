// Adds the packed runtime to the site, and tells the worker where its files are.
import { digest } from "./project.js";
import { packRuntime } from "./runtime/pack.js";

const MODULE = "virtual:runtime";

/** @returns {Promise<{ site: import("vite").Plugin, worker: import("vite").Plugin }>} */
export async function runtimePlugins() {
  // Not ".gz": some hosts would unzip that on the way.
  const files = Object.entries(await packRuntime()).map(([name, source]) => ({
    name,
    source,
    path: `runtime/${name}-${digest(source).slice(0, 10)}.bin`,
  }));
  const index = files.map(({ name, path, source }) => [name, { path, size: source.length }]);
  return {
    site: {
      name: "runtime-files",
      // The engine is a script of its own, so that Python starts while the rest of the page loads.
      buildStart() {
        this.emitFile({ type: "chunk", id: "app/engine/index.ts", name: "engine" });
      },
      transformIndexHtml(_, { bundle = {} }) {
        const script = Object.values(bundle).find(
          (file) => file.type === "chunk" && file.isEntry && file.name === "engine",
        );
        const attrs = { type: "module", async: true, src: `./${script?.fileName}` };
        return [{ tag: "script", attrs, injectTo: "head" }];
      },
      generateBundle() {
        for (const { path, source } of files) {
          this.emitFile({ type: "asset", fileName: path, source });
        }
      },
    },
    worker: {
      name: "runtime-index",
      // Pyodide imports these only under Node.
      resolveId: {
        order: "pre",
        filter: { id: /^(virtual:runtime|node:.*|ws)$/ },
        handler: (id) => (id === MODULE ? `\0${MODULE}` : { id, external: true }),
      },
      // Vite would otherwise ship a second, uncompressed copy of the interpreter.
      transform: {
        order: "pre",
        filter: { id: /pyodide\.asm\.mjs$/ },
        handler: (code) =>
          code.replace(/new URL\("pyodide.asm.wasm",import.meta.url\)/, "location"),
      },
      load: (id) =>
        id === `\0${MODULE}` ? `export default ${JSON.stringify(Object.fromEntries(index))}` : null,
    },
  };
}
