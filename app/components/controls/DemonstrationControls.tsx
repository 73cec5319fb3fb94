import type { ComponentChildren } from "preact";
import { counted, percent } from "../../format";
import { route } from "../../shell/route";
import { MAX_SEED, MAX_WALKS } from "../../state/demonstrations";
import { fits } from "../../state/ownWalks";
import { grids } from "../../state/parks";
import { demonstrations, world } from "../../state/store";
import { Group } from "../layout";
import { Button, Choice, NumberField } from "./inputs";
import { Slider } from "./Slider";

/** The settings of the walks that every method learns from. */
export function DemonstrationControls({ children }: { children?: ComponentChildren }) {
  const { source } = demonstrations.value;
  return (
    <Group title="The expert’s walks">
      <Choice<typeof source>
        id="walked-by"
        label="Walks made by"
        bare
        value={source}
        options={[
          ["expert", "Simulated"],
          ["own", "Your own"],
        ]}
        onChange={(source) => demonstrations.patch({ source })}
      />
      {source === "own" ? <Own /> : <Simulated />}
      {children}
    </Group>
  );
}

function Own() {
  const { own } = demonstrations.value;
  const used = own.filter((walk) => fits(grids.A.value, walk)).length;
  return (
    <p class="note" data-testid="own-walks">
      {counted(used, "walk")} in use{used < own.length && `, ${own.length - used} set aside`}.{" "}
      {route.value !== "walk" && <a href="#/walk">Draw {own.length > 0 ? "more" : "some"}</a>}
    </p>
  );
}

function Simulated() {
  const { count, start, seed, extra } = demonstrations.value;
  return (
    <>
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
      <NoiseSlider />
      {extra.length > 0 && (
        <div class="row spread">
          <span class="note">And {counted(extra.length, "walk")} from hinted cells.</span>
          <Button id="forget-extra" onClick={() => demonstrations.patch({ extra: [] })}>
            Remove
          </Button>
        </div>
      )}
    </>
  );
}

export function NoiseSlider() {
  const { noise } = demonstrations.value;
  return (
    <>
      <div class="sliders">
        <Slider
          id="noise"
          label="Noise"
          value={noise}
          min={0}
          max={1}
          step={0.01}
          digits={2}
          onChange={(noise) => demonstrations.patch({ noise })}
        />
      </div>
      {noise > 0 && <p class="note">The expert picks {percent(noise)} of its moves at random.</p>}
    </>
  );
}
