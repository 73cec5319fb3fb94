import { counted } from "../../format";
import { MAX_SEED, MAX_WALKS } from "../../state/demonstrations";
import { demonstrations, world } from "../../state/store";
import { Group } from "../layout";
import { Button, Choice, NumberField } from "./inputs";

/** The settings of the walks that every method learns from. */
export function DemonstrationControls() {
  const { count, start, seed, extra } = demonstrations.value;
  return (
    <Group title="The expert’s walks">
      <div class="field-pair">
        <NumberField
          id="walks"
          label="Walks"
          value={count}
          min={1}
          max={MAX_WALKS}
          onChange={(count) => demonstrations.patch({ count })}
        />
        <NumberField
          id="seed"
          label="Seed"
          value={seed}
          min={0}
          max={MAX_SEED}
          onChange={(seed) => demonstrations.patch({ seed })}
        />
      </div>
      <Choice<typeof start>
        id="start"
        label="From"
        value={start}
        options={[
          ["left", world.value.parks.A.starts ? "The starts" : "Left edge"],
          ["all", "Every cell"],
        ]}
        onChange={(start) => demonstrations.patch({ start })}
      />
      {extra.length > 0 && (
        <div class="row spread">
          <span class="note">And {counted(extra.length, "walk")} from hinted cells.</span>
          <Button id="forget-extra" onClick={() => demonstrations.patch({ extra: [] })}>
            Remove
          </Button>
        </div>
      )}
    </Group>
  );
}
