/** A figure as a file. This module is fetched when one is first saved. */
import fontAddress from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline";
import Papa from "papaparse";
import { element, PICTURE_SCALE } from "./elements";
import { snapshot } from "./snapshot";
import type { Table } from "./table";

/** Text that a spreadsheet would run as a formula. Papa Parse puts an apostrophe before it. */
const FORMULA = /^(\s*[-+=@＋－＝＠]|[\t\r])/;

export function csvOf({ columns, rows }: Table): string {
  const known = rows.map((row) => row.map((cell) => (Number.isNaN(cell) ? "" : cell)));
  // Without the byte-order mark, Excel misreads names that are not ASCII.
  return `\ufeff${Papa.unparse([columns, ...known], { escapeFormulae: FORMULA })}\r\n`;
}

export function svgOf(figure: HTMLElement): string {
  const svg = snapshot(figure);
  const font = `@font-face{font-family:Inter;font-weight:100 900;src:url(${fontAddress})}`;
  svg.append(element("style", {}, font));
  // A name may hold characters that XML forbids.
  return new XMLSerializer().serializeToString(svg).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");
}

export async function pngOf(figure: HTMLElement): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svgOf(figure))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PICTURE_SCALE, image.height * PICTURE_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
