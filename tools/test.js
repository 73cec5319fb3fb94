// npm test: installs what is missing, then runs lint, types and every test.
// With arguments, it runs pytest alone on them: npm test -- tests/library -k park
import { installNodePackages, installPythonTools, venvProgram } from "./install.js";
import { run } from "./project.js";

const python = venvProgram("python");
const node = process.execPath;
const tsc = "node_modules/typescript/bin/tsc";
const findBrowser =
  "import sys; sys.path.append('tests'); import site_server; site_server.find_browser()";

/** @type {Record<string, string[]>} */
const CHECKS = {
  Browser: [python, "-c", findBrowser],
  "Python lint": [python, "-m", "ruff", "check"],
  "Python format": [python, "-m", "ruff", "format", "--check"],
  "Python types": [python, "-m", "mypy"],
  "Python imports": [venvProgram("lint-imports")],
  "TypeScript lint and format": [node, "node_modules/@biomejs/biome/bin/biome", "ci"],
  "TypeScript types": [node, tsc],
  "Service worker types": [node, tsc, "--project", "app/offline"],
  Build: [node, "tools/build.js", "--logLevel=warn"],
};

installNodePackages();
installPythonTools();
const chosen = process.argv.slice(2);
for (const [name, [program, ...args]] of chosen.length > 0 ? [] : Object.entries(CHECKS)) {
  console.log(`== ${name}`);
  run(program, ...args);
}
// The matrices are small, so threads only get in each other's way.
process.env.OPENBLAS_NUM_THREADS ??= "1";
console.log("== Tests");
run(python, "-m", "pytest", ...chosen);
