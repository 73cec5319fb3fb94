// Writes licences.txt: the licences of all that the site bundles, taken from the packages themselves.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { source } from "./project.js";
import { fetchWheels } from "./runtime/pack.js";

const LICENCE_FILE = /(^|\/)(licen[cs]e|copying|notice)[^/]*$/i;

/** The npm packages met in the page's bundle and the worker's. */
const packages = new Set(["node_modules/pyodide"]);

/** @type {import("vite").Plugin} */
export const notePackages = {
  name: "note-packages",
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      for (const id of file.type === "chunk" ? file.moduleIds : file.originalFileNames) {
        const folder = id.match(/node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
        if (folder) packages.add(folder);
      }
    }
  },
};

/** @type {import("vite").Plugin} */
export const licencePlugin = {
  name: "licences",
  async generateBundle() {
    const sections = [
      source("tools/licences/preface.txt"),
      ...(await wheelLicences("tools/licences/wheels.txt")),
      ...(await wheelLicences("tools/runtime/wheels.txt")),
      ...[...packages].sort().map(packageLicence),
    ];
    const text = sections.join(`\n${"=".repeat(80)}\n`);
    this.emitFile({ type: "asset", fileName: "licences.txt", source: text });
  },
};

/** @param {string} folder */
function packageLicence(folder) {
  const { name, version, license } = JSON.parse(source(`${folder}/package.json`));
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map((file) => source(`${folder}/${file}`));
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

/** @param {string} pins */
async function wheelLicences(pins) {
  const folder = await fetchWheels(pins);
  return readdirSync(folder).flatMap((wheel) => {
    const files = unzipSync(readFileSync(join(folder, wheel)), {
      filter: ({ name }) => name.includes(".dist-info/") && LICENCE_FILE.test(name),
    });
    return Object.entries(files).map(
      ([name, bytes]) => `${name}\n\n${new TextDecoder().decode(bytes)}`,
    );
  });
}
