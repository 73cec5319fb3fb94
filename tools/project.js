// Where things are, and how the tools run other programs.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const CACHE = resolve(ROOT, process.env.TRODDEN_CACHE ?? ".cache");

/** @param {string} path A text file of the project. */
export const source = (path) => readFileSync(join(ROOT, path), "utf8");

/**
 * Stops the tool with a message in place of a stack trace.
 * @param {string} message
 * @returns {never}
 */
export function quit(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a program in the project's folder, and quits if it fails.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, ...args) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: "inherit" });
  if (status !== 0) quit(`Failed: ${[program, ...args].join(" ")}\n${error?.message ?? ""}`);
}

/** @param {(string | Uint8Array)[]} parts */
export function digest(...parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 16);
}

/**
 * Every file under a folder, by its path from there with forward slashes, in a fixed order.
 * @param {string} folder
 * @returns {Record<string, Uint8Array>}
 */
export function readTree(folder) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.endsWith("__pycache__"))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll("\\", "/"));
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path))]));
}

/**
 * The cache's folder of this name, filled first if it is new. It appears whole or not at all.
 * @param {string} name
 * @param {(folder: string) => unknown} fill
 */
export async function cached(name, fill) {
  const folder = join(CACHE, name);
  if (existsSync(folder)) return folder;
  const draft = `${folder}.${process.pid}`;
  mkdirSync(draft, { recursive: true });
  try {
    await fill(draft);
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
