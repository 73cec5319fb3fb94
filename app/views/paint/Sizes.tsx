import { useState } from "preact/hooks";
import { Choice, Control } from "../../components/controls";
import { Group } from "../../components/layout";
import { grids } from "../../state/parks";
import { MAX_SIDE, PARK_NAMES } from "../../state/world";
import { clear, randomise, resize } from "./model";

const ACTIONS = { Resize: resize, Random: randomise, Blank: clear };
const SIDES = [
  ["height", "Rows"],
  ["width", "Columns"],
] as const;

/** A size waits for a button: on the way to "128" the park must not be cut to 1 and then 12. */
export function Sizes() {
  const [which, setWhich] = useState<"both" | "A" | "B">("both");
  const names = which === "both" ? PARK_NAMES : [which];
  const grid = grids[names[0]].value;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const typed = new FormData(event.currentTarget as HTMLFormElement, event.submitter);
    const size = { height: Number(typed.get("height")), width: Number(typed.get("width")) };
    ACTIONS[typed.get("action") as keyof typeof ACTIONS](names, size);
  }

  return (
    <Group title="Size, or a fresh park">
      <Control id="size">
        <form class="park-size" onSubmit={submit}>
          <Choice<typeof which>
            id="which-park"
            label="Parks to change"
            bare
            value={which}
            options={[
              ["both", "Both"],
              ["A", "Only A"],
              ["B", "Only B"],
            ]}
            onChange={setWhich}
          />
          <div class="field-pair">
            {SIDES.map(([side, label]) => (
              <Side key={side} name={side} label={label} cells={grid[side]} />
            ))}
          </div>
          <div class="buttons even">
            {Object.keys(ACTIONS).map((action) => (
              <button key={action} type="submit" class="button" name="action" value={action}>
                {action}
              </button>
            ))}
          </div>
        </form>
      </Control>
    </Group>
  );
}

function Side({ name, label, cells }: { name: string; label: string; cells: number }) {
  const [draft, setDraft] = useState({ over: cells, text: String(cells) });
  if (draft.over !== cells) setDraft({ over: cells, text: String(cells) });
  return (
    <label class="field">
      {label}
      <input
        type="number"
        name={name}
        required
        min={1}
        max={MAX_SIDE}
        value={draft.text}
        onInput={(event) => setDraft({ over: cells, text: event.currentTarget.value })}
      />
    </label>
  );
}
