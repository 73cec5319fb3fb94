// npm run build: writes the site to dist/. Arguments go on to Vite.
import { installNodePackages } from "./install.js";
import { run } from "./project.js";

installNodePackages();
run(
  process.execPath,
  "node_modules/vite/bin/vite.js",
  "build",
  "--configLoader=native",
  ...process.argv.slice(2),
);
