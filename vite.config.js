import { defineConfig } from "vite";
import { licencePlugin, notePackages } from "./tools/licence-plugin.js";
import { offlinePlugin } from "./tools/offline-plugin.js";
import { runtimePlugins } from "./tools/runtime-plugin.js";

const runtime = await runtimePlugins();

export default defineConfig({
  base: "./",
  publicDir: "static",
  plugins: [runtime.site, notePackages, licencePlugin, offlinePlugin],
  worker: {
    format: "es",
    plugins: () => [runtime.worker, notePackages],
    // Emscripten's code names `eval` and `module`.
    rolldownOptions: {
      checks: { eval: false, commonJsVariableInEsm: false, bundlerTimings: false },
    },
  },
  build: {
    target: "es2023",
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
