import { useMemo, useState } from "preact/hooks";
import { Toggle } from "../components/controls";
import { CopyButton } from "../export/CopyButton";
import { capitalise } from "../format";
import { embedAddress, frameMarkup } from "./embed";

const OWN_NAMES: Record<string, string> = {
  playback: "Whole playback bar",
  weights: "All the weights",
  "save-figure": "Saving figures",
  "open-full": "Link to the whole page",
};

function nameOf(control: HTMLElement, id: string): string {
  if (control.querySelector("[data-control]")) return capitalise(id.replaceAll("-", " "));
  const label = control.matches("button") ? control : control.querySelector("[id]:is(span), label");
  return label?.textContent.trim() || capitalise(id.replaceAll("-", " "));
}

/** The controls of the view on show, by id. */
function controlsOnShow(): [id: string, name: string][] {
  const found = document.querySelectorAll<HTMLElement>("main [data-control]");
  const named = Array.from(found, (control) => {
    const id = control.dataset.control as string;
    return [id, OWN_NAMES[id] ?? nameOf(control, id)] as const;
  });
  return [...new Map(named).set("open-full", OWN_NAMES["open-full"])];
}

export function EmbedOptions({ link }: { link: string }) {
  const controls = useMemo(controlsOnShow, []);
  const [hidden, setHidden] = useState<string[]>([]);
  const address = embedAddress(link, hidden);
  const markup = frameMarkup(address, document.title);
  return (
    <>
      <p>This view alone, as it stands, for a course page. It leaves a visitor’s own labs alone.</p>
      <fieldset class="embed-controls">
        <legend class="note">Controls to show</legend>
        {controls.map(([id, name]) => (
          <Toggle
            key={id}
            id={`show-${id}`}
            label={name}
            value={!hidden.includes(id)}
            onChange={(on) =>
              setHidden(on ? hidden.filter((each) => each !== id) : [...hidden, id])
            }
          />
        ))}
      </fieldset>
      <textarea class="share-text" aria-label="Code to embed" readOnly rows={4} value={markup} />
      <div class="row">
        <CopyButton text={markup}>Copy the code</CopyButton>
        <a href={address} target="_blank" rel="noopener">
          Preview
        </a>
      </div>
    </>
  );
}
