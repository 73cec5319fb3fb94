// Fetches the runtime's files. They are gzipped at build time, so they are small on any host, and
// gzip's checksum catches one that is cut short or damaged.
import files from "virtual:runtime";
import { gunzipSync } from "fflate";

type Name = keyof typeof files;

const NEEDED_TO_START = files.wasm.size + files.start.size + files.library.size;

/** Its message is fit to show as it is. */
export class DownloadError extends Error {}

const failure = (name: Name, cause: string) =>
  new DownloadError(
    `Python's file ${files[name].path} ${cause}. Check the connection, then try again.`,
  );

export class Downloads {
  private received = 0;
  private rest: Uint8Array | undefined;

  constructor(
    private base: string,
    /** A retry passes over the browser's cache, which may hold the damaged file. */
    private retry: boolean,
    private onProgress: (share: number) => void,
  ) {}

  /** Hands a file to `read` while it is still arriving. */
  async stream<T>(name: Name, type: string, read: (file: Response) => Promise<T>): Promise<T> {
    const cache = this.retry ? "reload" : "default";
    const response = await fetch(this.url(name), { cache }).catch(() => undefined);
    if (!response?.ok || !response.body) throw failure(name, "could not be downloaded");
    const count = new TransformStream({
      transform: (chunk, out) => {
        this.received += chunk.length;
        this.onProgress(Math.min(this.received / NEEDED_TO_START, 1));
        out.enqueue(chunk);
      },
    });
    const body = response.body.pipeThrough(count).pipeThrough(new DecompressionStream("gzip"));
    return read(new Response(body, { headers: { "Content-Type": type } })).catch((error) => {
      throw error instanceof WebAssembly.CompileError
        ? new DownloadError(`This browser cannot run Python: ${error.message}`)
        : failure(name, "is incomplete or damaged");
    });
  }

  async bytes(name: Name): Promise<Uint8Array> {
    const type = "application/octet-stream";
    return new Uint8Array(await this.stream(name, type, (file) => file.arrayBuffer()));
  }

  /** Fetches the modules that the start does without, ahead of need. */
  async prefetchRest(): Promise<void> {
    this.onProgress = () => {};
    // A failure matters only if one of them is imported, and `takeRest` then reports it.
    this.rest = await this.bytes("rest").catch(() => undefined);
  }

  /** Those modules, at once: a Python import cannot wait for a promise. */
  takeRest(): Uint8Array {
    if (this.rest) return this.rest;
    try {
      const request = new XMLHttpRequest();
      request.open("GET", this.url("rest"), false);
      request.responseType = "arraybuffer";
      request.send();
      const packed = new Uint8Array(request.response);
      if (packed.length === files.rest.size) return gunzipSync(packed);
    } catch {}
    throw failure("rest", "could not be downloaded");
  }

  private url(name: Name): URL {
    return new URL(files[name].path, this.base);
  }
}
