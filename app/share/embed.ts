/** One view in another page's frame: `&embed&hide=a,b`. It neither reads nor writes stored work. */
import { hiddenControls } from "../shell/appearance";
import { notify } from "../shell/messages";
import { optionsOf, viewOf } from "../shell/route";
import { lab, openLab } from "../state/store";
import { refusal } from "./format";
import { linkTo, pack, unpack } from "./link";

export async function startEmbed(): Promise<void> {
  const options = optionsOf(location.hash);
  hiddenControls.value = new Set(["lessons", ...(options.get("hide")?.split(",") ?? [])]);
  // A link to a view opens the whole page beside the course's, with the lab as it stands.
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#/"]');
    if (!link) return;
    event.preventDefault();
    open(linkTo(viewOf(link.hash), pack(lab.peek())), "_blank", "noopener");
  });
  const packed = options.get("lab");
  try {
    if (packed !== null) openLab(await unpack(packed));
  } catch (error) {
    notify(refusal("This link", error), { kind: "error" });
  }
}

export function embedAddress(link: string, hidden: string[]): string {
  return `${link}&embed${hidden.length > 0 ? `&hide=${hidden.map(encodeURIComponent)}` : ""}`;
}

export function frameMarkup(src: string, title: string): string {
  const frame = new DOMParser().parseFromString("", "text/html").createElement("iframe");
  const size = { width: "100%", height: "780", style: "border: 0" };
  const attributes = { src, title, ...size, loading: "lazy", allow: "clipboard-write" };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}
