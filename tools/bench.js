// npm run bench: installs what is missing, then runs the benchmark on the arguments.
import { installNodePackages, installPythonTools, venvPython } from "./install.js";
import { run } from "./project.js";

installNodePackages();
installPythonTools();
run(venvPython(), "-m", "bench", ...process.argv.slice(2));
