// Writes the service worker, with the list of the site's files, and links the manifest.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { digest, readTree, source } from "./project.js";

/** @type {import("vite").Plugin} */
export const offlinePlugin = {
  name: "offline",
  transformIndexHtml: () =>
    [
      { rel: "manifest", href: "./manifest.webmanifest" },
      { rel: "apple-touch-icon", href: "./icon-192.png" },
    ].map((attrs) => ({ tag: "link", attrs, injectTo: "head" })),
  writeBundle({ dir = "dist" }) {
    const site = Object.entries(readTree(dir));
    // The page goes unchecked, since some hosts add lines of their own to it.
    const files = site.map(([path, bytes]) =>
      path === "index.html"
        ? ["", ""]
        : [path, `sha256-${createHash("sha256").update(bytes).digest("base64")}`],
    );
    const script = source("app/offline/service-worker.js");
    const build = { version: digest(script, ...site.flat()), files: Object.fromEntries(files) };
    const text = `const BUILD = ${JSON.stringify(build)};\n${script}`;
    writeFileSync(join(dir, "service-worker.js"), text);
  },
};
