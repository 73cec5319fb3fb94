/** A lab in an address: `#/view?lab=1.…`, the version and then its JSON, as zlib in base64url. */
import { strFromU8, strToU8, zlibSync } from "fflate";
import type { Lab } from "../state/schema";
import {
  changes,
  checkedLab,
  MAX_BYTES,
  newer,
  parseJson,
  tooLarge,
  Unreadable,
  VERSION,
} from "./format";

export const MAX_LINK = 500_000;

/** A browser inflates all that it is handed at once, and a byte can grow a thousandfold. */
const PIECE_BYTES = 1024;

export function pack(lab: Lab): string {
  const packed = zlibSync(strToU8(JSON.stringify(changes(lab))));
  const base64 = btoa(strFromU8(packed, true));
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export const linkTo = (view: string, packed: string) =>
  `${location.href.split("#")[0]}#/${view}?lab=${packed}`;

const damaged = () => new Unreadable("is damaged or cut short");

export async function unpack(packed: string): Promise<Lab> {
  if (packed.length > MAX_LINK) {
    throw new Unreadable(
      `is too long: a link has at most ${MAX_LINK.toLocaleString("en")} characters`,
    );
  }
  const version = Number(/^(\d+)\./.exec(packed)?.[1]);
  if (version > VERSION) throw newer();
  // Mail programs break long links, and sentences leave their punctuation at the end.
  const base64url = /^\d+\.([\w-]+)[=.,;:!?)\]>"']*$/.exec(packed.replace(/\s/g, ""))?.[1];
  if (version !== VERSION || !base64url) throw damaged();
  const text = await inflate(base64url).catch((error) => {
    throw error instanceof Unreadable ? error : damaged();
  });
  return checkedLab(parseJson(text));
}

/** The browser's own inflater verifies the checksum, and can be stopped at the limit. */
async function inflate(base64url: string): Promise<string> {
  const bytes = strToU8(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), true);
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(stream) {
      if (at >= bytes.length) stream.close();
      else stream.enqueue(bytes.slice(at, at + PIECE_BYTES));
      at += PIECE_BYTES;
    },
  });
  const reader = pieces
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream("utf-8", { fatal: true }))
    .getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    if (text.length > MAX_BYTES) {
      reader.cancel().catch(() => {});
      throw tooLarge();
    }
  }
  return text;
}
