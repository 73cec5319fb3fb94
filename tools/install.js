// Installs what is missing. This file runs before any package is there, so it imports none.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digest, quit, ROOT, run } from "./project.js";

const VENV = join(ROOT, ".venv");
const WINDOWS = process.platform === "win32";

/** @param {string} name */
export const venvProgram = (name) => join(VENV, WINDOWS ? "Scripts" : "bin", name);

/** Installs the locked npm packages unless the project's own are there at their versions. */
export function installNodePackages() {
  /** @param {string} path */
  const read = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));
  const { packages } = read("package-lock.json");
  const names = Object.keys({ ...packages[""].dependencies, ...packages[""].devDependencies });
  const present = names
    .map((name) => `node_modules/${name}`)
    .every(
      (folder) =>
        existsSync(join(ROOT, folder)) &&
        read(`${folder}/package.json`).version === packages[folder].version,
    );
  if (present) return;
  // On Windows npm is a script, which only a shell can run.
  const command = "npm ci --include=dev --ignore-scripts --loglevel=error";
  const { status } = spawnSync(command, { cwd: ROOT, shell: true, stdio: "inherit" });
  if (status !== 0) quit(`Failed: ${command}`);
}

/** The Python of the local virtual environment, which is made if need be. */
export function venvPython() {
  if (!existsSync(venvProgram(WINDOWS ? "pip.exe" : "pip"))) {
    run(systemPython(), "-m", "venv", VENV);
  }
  return venvProgram("python");
}

/** Installs the library and its pinned tools, again whenever their list changes. */
export function installPythonTools() {
  const python = venvPython();
  const stamp = join(VENV, "installed");
  const wanted = digest(ROOT, readFileSync(join(ROOT, "pyproject.toml")));
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  console.error("Installing the Python tools into .venv");
  run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", ".[dev]");
  writeFileSync(stamp, wanted);
}

function systemPython() {
  const { TRODDEN_PYTHON } = process.env;
  const names = TRODDEN_PYTHON ? [TRODDEN_PYTHON] : ["python3", "python", "py"];
  const check = "import sys, ensurepip; sys.exit(sys.version_info < (3, 11))";
  return (
    names.find((name) => spawnSync(name, ["-c", check]).status === 0) ??
    quit(
      `Python 3.11 or later, with its venv module, is needed (tried ${names.join(", ")}).\n` +
        "Install it (on Debian: apt install python3-venv), or set TRODDEN_PYTHON to its path.",
    )
  );
}
