import { defineConfig } from "vite";
import { runtimePlugins } from "./tools/runtime-plugin.js";

const runtime = await runtimePlugins();

export default defineConfig({
  base: "./",
  publicDir: "static",
  plugins: [runtime.site],
  worker: {
    format: "es",
    plugins: () => [runtime.worker],
    // Emscripten's code names `eval` and `module`.
    rolldownOptions: { checks: { eval: false, commonJsVariableInEsm: false } },
  },
  build: { target: "es2023", reportCompressedSize: false, chunkSizeWarningLimit: 1500 },
});
