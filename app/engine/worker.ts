// The worker: starts Python, then answers requests one at a time.
import { unzipSync } from "fflate";
import { DownloadError, Downloads } from "./download";
import type { FromWorker, Reply, Request, ToWorker } from "./protocol";
import { NO_SCRIPT } from "./protocol";

type Answer = (request: Request) => Reply;

const REHEARSALS = 150;

const post = (message: FromWorker) => postMessage(message);
let started: Promise<Answer>;

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("base" in data) {
      started = start(data.base, data.retry);
      await rehearse(await started);
    } else {
      post({ reply: (await started)(data.request) });
    }
  } catch (error) {
    fail(error);
  }
};
self.onunhandledrejection = (event) => {
  event.preventDefault();
  fail(event.reason);
};

function fail(error: unknown) {
  const cause = error instanceof Error ? error.message : String(error);
  const message =
    error instanceof DownloadError ? cause : `Python stopped unexpectedly (${cause.trim()}).`;
  post({ status: { state: "failed", message } });
}

async function start(base: string, retry: boolean): Promise<Answer> {
  const downloads = new Downloads(base, retry, (share) =>
    post({ status: { state: "loading", progress: 0.9 * share } }),
  );
  const [wasm, startFiles, library, { boot, writeFiles }] = await Promise.all([
    downloads.stream("wasm", "application/wasm", WebAssembly.compileStreaming),
    downloads.bytes("start").then((bytes) => unzipSync(bytes)),
    downloads.bytes("library").then((bytes) => unzipSync(bytes)),
    import("./boot.js")
      .catch((error) => (retry ? importBootAfresh() : Promise.reject(error)))
      .catch(() => Promise.reject(new DownloadError(NO_SCRIPT))),
  ]);

  // Pyodide insists on fetching its own files, and hangs if that fails. It is given empty
  // addresses, and the module compiled above.
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const instance = WebAssembly.instantiate(wasm, imports);
    instance.catch(fail);
    return { module: wasm, instance: await instance };
  };
  const pyodide = await boot(startFiles, () => takeRest(downloads), {
    indexURL: "data:,",
    stdLibURL: "data:,",
  });
  writeFiles(pyodide.FS, library);
  const handle = pyodide.runPython("from trodden.lab.bridge import handle; handle");
  post({ status: { state: "ready" } });
  downloads.prefetchRest();

  return (request) => {
    const argument = pyodide.toPy(request);
    const reply = handle(argument);
    try {
      return reply.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
    } finally {
      argument.destroy();
      reply.destroy();
    }
  };
}

/** Browsers optimise WebAssembly only after it has run a while, which a first drag would feel. */
async function rehearse(answer: Answer) {
  for (let turn = 0; turn < REHEARSALS; turn++) {
    await new Promise((resume) => setTimeout(resume)); // real requests go first
    answer({ kind: "call", name: "rehearsal.rehearse", args: { turn } });
  }
}

/** An import cannot pass over the browser's cache, which may hold a damaged copy. */
async function importBootAfresh(): Promise<typeof import("./boot.js")> {
  const [{ name }] = performance
    .getEntriesByType("resource")
    .filter(({ name }) => name.endsWith(".js"));
  await (await fetch(name, { cache: "reload" })).blob();
  return import(/* @vite-ignore */ `${name}#afresh`);
}

function takeRest(downloads: Downloads): Uint8Array {
  try {
    return downloads.takeRest();
  } catch (error) {
    fail(error);
    throw error;
  }
}
