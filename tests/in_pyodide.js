// Runs Python from standard input inside Pyodide, with tests/ on its path.
//   node tests/in_pyodide.js         on the packed runtime that the page ships
//   node tests/in_pyodide.js WHEEL   on stock Pyodide, with the wheel installed by micropip
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { loadPyodide } from "pyodide";
import { writeFiles } from "../app/engine/boot.js";
import { ROOT } from "../tools/project.js";
import { bootPacked, fetchWheels, packRuntime } from "../tools/runtime/pack.js";

async function packed() {
  const { library } = await packRuntime();
  const pyodide = await bootPacked();
  writeFiles(pyodide.FS, unzipSync(gunzipSync(library)));
  return pyodide;
}

async function stock(wheel) {
  const pyodide = await loadPyodide();
  for (const pins of ["tools/runtime/wheels.txt", "tests/runtime/wheels.txt"]) {
    const folder = await fetchWheels(pins);
    const wheels = readdirSync(folder).map((name) => join(folder, name));
    await pyodide.loadPackage(wheels, { messageCallback() {} });
  }
  const path = `/tmp/${basename(wheel)}`;
  pyodide.FS.writeFile(path, readFileSync(wheel));
  await pyodide.runPythonAsync(`import micropip; await micropip.install("emfs:${path}")`);
  return pyodide;
}

try {
  const code = readFileSync(0, "utf8");
  const pyodide = await (process.argv[2] ? stock(process.argv[2]) : packed());
  pyodide.mountNodeFS("/project", ROOT);
  const shared = join(ROOT, "../shared");
  if (existsSync(shared)) pyodide.mountNodeFS("/shared", realpathSync(shared));
  pyodide.runPython(
    "import sys; sys.path.append('/project/tests'); sys.dont_write_bytecode = True",
  );
  pyodide.runPython(code);
} catch (error) {
  // Node would print the whole of Pyodide's one line of source.
  console.error(error.stack);
  process.exitCode = 1;
}
