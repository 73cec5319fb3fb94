declare module "pyodide/pyodide.asm.mjs" {
  /** The parts of Emscripten's module that the snapshot needs. */
  export interface Module {
    instantiateWasm(imports: object, receive: (...instance: unknown[]) => void): void;
    loadWebAssemblyModule(bytes: Uint8Array, flags: object, name: string, scope: object): object;
    LDSO: { loadedLibsByName: Record<string, object> };
    API: { restoreSnapshot(snapshot: Uint8Array): unknown };
    HEAP32: Int32Array;
    HEAPU8: Uint8Array;
    /** Not Emscripten's: a copy of the memory just after linking. */
    linked: Uint8Array;
    wasmTable: WebAssembly.Table;
    __PyRuntime: number;
    __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: number;
    _malloc(bytes: number): number;
    _free(address: number): void;
    _sbrk(bytes: number): number;
  }
  export default function createModule(settings: object): Promise<Module>;
}

declare module "virtual:runtime" {
  /** The gzipped files of the runtime, with paths from the page. */
  const files: Record<"wasm" | "start" | "library" | "rest", { path: string; size: number }>;
  export default files;
}
