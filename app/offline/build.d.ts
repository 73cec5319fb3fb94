/** `files` maps each path of the site to its integrity hash, or to "" where it is not checked. */
declare const BUILD: { version: string; files: Record<string, string> };
