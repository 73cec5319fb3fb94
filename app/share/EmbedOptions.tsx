import { useMemo, useState } from "preact/hooks";
import { Choice, Toggle } from "../components/controls";
import { CopyButton } from "../export/CopyButton";
import { capitalise } from "../format";
import { embedAddress, frameMarkup } from "./embed";

const OWN_NAMES: Record<string, string> = {
  playback: "Whole playback bar",
  weights: "All the weights",
  "save-figure": "Saving figures",
  "open-full": "Link to the whole page",
};

/** A single control goes by its label, and several by their id. */
function nameOf(id: string, [control, ...others]: HTMLElement[]): string {
  const single = others.length === 0 && !control.querySelector("[data-control]");
  const label = control.matches("button") ? control : control.querySelector("span[id], label");
  return (single && label?.textContent.trim()) || capitalise(id.replaceAll("-", " "));
}

/** The controls of the view on show, by id. */
function controlsOnShow(): [id: string, name: string][] {
  const found = [...document.querySelectorAll<HTMLElement>(".view [data-control]")];
  const ids = new Set(found.map(({ dataset }) => dataset.control as string)).add("open-full");
  const having = (id: string) => found.filter(({ dataset }) => dataset.control === id);
  return Array.from(ids, (id) => [id, OWN_NAMES[id] ?? nameOf(id, having(id))]);
}

export function EmbedOptions({ link }: { link: string }) {
  const controls = useMemo(controlsOnShow, []);
  const [hidden, setHidden] = useState<string[]>([]);
  const [theme, setTheme] = useState("");
  const address = embedAddress(link, theme, hidden);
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
      <Choice
        id="embed-theme"
        label="Theme"
        value={theme}
        options={[
          ["", "The visitor’s"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]}
        onChange={setTheme}
      />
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
