/** One view in another page's frame: `&embed&theme=light&hide=a,b`. It leaves stored work alone. */
import { hiddenControls, imposeTheme } from "../shell/appearance";
import { notify } from "../shell/messages";
import { optionsOf, viewOf } from "../shell/route";
import { lab, openLab } from "../state/store";
import { refusal } from "./format";
import { linkTo, pack, unpack } from "./link";

export async function startEmbed(): Promise<void> {
  const options = optionsOf(location.hash);
  hiddenControls.value = new Set(["lessons", ...(options.get("hide")?.split(",") ?? [])]);
  const theme = options.get("theme");
  if (theme === "light" || theme === "dark") imposeTheme(theme);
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

export function embedAddress(link: string, theme: string, hidden: string[]): string {
  const hide = hidden.map(encodeURIComponent).join();
  return `${link}&embed${theme && `&theme=${theme}`}${hide && `&hide=${hide}`}`;
}

export function frameMarkup(src: string, title: string): string {
  const frame = new DOMParser().parseFromString("", "text/html").createElement("iframe");
  const size = { width: "100%", height: "780", style: "border: 0" };
  const attributes = { src, title, ...size, loading: "lazy", allow: "clipboard-write" };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}
