/** The pixels of a saved picture to one of the screen's CSS pixels. */
export const PICTURE_SCALE = 3;

export type Attributes = Record<string, string | number | false | undefined>;

/** An SVG element. Strings among its children become text, never markup. */
export function element(name: string, attributes: Attributes, ...children: (Node | string)[]) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "number") made.setAttribute(key, String(Number(value.toFixed(3))));
    else if (value) made.setAttribute(key, value);
  }
  made.append(...children);
  return made;
}

/** A picture, stretched over a box. */
export function imageOf(picture: HTMLCanvasElement | OffscreenCanvas, box: Attributes, grow = 1) {
  const copy = document.createElement("canvas");
  Object.assign(copy, { width: picture.width * grow, height: picture.height * grow });
  const pen = copy.getContext("2d") as CanvasRenderingContext2D;
  pen.imageSmoothingEnabled = false;
  pen.drawImage(picture, 0, 0, copy.width, copy.height);
  const image = element("image", { ...box, preserveAspectRatio: "none" });
  // Drawing programs know only the older form of the attribute.
  image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", copy.toDataURL());
  return image;
}
