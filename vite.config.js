import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  publicDir: "static",
  worker: { format: "es" },
  build: { target: "es2023", reportCompressedSize: false },
});
