#!/usr/bin/env node
// trodden-lab: serves the built site on this machine alone.
import { createServer } from "node:http";
import { join } from "node:path";
import { parseArgs } from "node:util";
import sirv from "sirv";
import { quit, ROOT } from "./project.js";

// One address from day to day, because the browser keeps saved work by address.
const USUAL_PORT = 8763;
const USAGE = `Usage: trodden-lab [--port PORT]

Serves the Trodden lab at http://127.0.0.1:${USUAL_PORT}/, or on a free port if that one is taken.`;

function readOptions() {
  try {
    return parseArgs({
      options: { port: { type: "string" }, help: { type: "boolean", short: "h" } },
    }).values;
  } catch (error) {
    return quit(`${/** @type {Error} */ (error).message}\n${USAGE}`);
  }
}

/** @param {string | undefined} chosen */
function serve(chosen) {
  const port = Number(chosen ?? USUAL_PORT);
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    quit(`The port must be a number from 0 to 65535, not "${chosen}".`);
  }
  // `dev` looks files up afresh, so a rebuild needs no restart.
  const server = createServer(sirv(join(ROOT, "dist"), { dev: true, etag: true }));
  server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
    if (error.code === "EADDRINUSE" && chosen === undefined) serve("0");
    else quit(`Cannot serve on port ${port}: ${error.message}`);
  });
  server.listen(port, "127.0.0.1", () => {
    const address = /** @type {import("node:net").AddressInfo} */ (server.address());
    console.log(`Trodden is at http://127.0.0.1:${address.port}/ (Ctrl+C stops it)`);
  });
}

const options = readOptions();
if (options.help) console.log(USAGE);
else serve(options.port);
