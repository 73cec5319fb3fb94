import { Control, RuleSliders, Select, UndoRedo } from "../../components/controls";
import { Columns, Group, ViewLayout } from "../../components/layout";
import { Key, Swatch } from "../../components/park";
import { PRESETS, type Preset } from "../../state/presets";
import { PARK_NAMES } from "../../state/world";
import { Easel } from "./Easel";
import * as model from "./model";
import { START } from "./painting";
import { Sizes } from "./Sizes";
import { Terrains } from "./Terrains";
import "./paint.css";

export function PaintView() {
  return (
    <ViewLayout
      title="Paint the parks"
      lede="Pick a brush and drag: the expert plans again as you paint. Every view uses these parks, learning from walks in A and testing in B."
      controls={
        <>
          <Presets />
          <Sizes />
          <Terrains />
          <Group title="The rules, in every view">
            <RuleSliders />
          </Group>
        </>
      }
    >
      <Toolbar />
      <Columns min={280}>
        {PARK_NAMES.map((name) => (
          <Easel key={name} name={name} />
        ))}
      </Columns>
      <div class="legend">
        <Key shape="line" color="orange">
          the expert’s intended routes
        </Key>
        <Key shape="ring" color="orange">
          start
        </Key>
        <p class="key-help">
          On a park: <kbd>Space</kbd> paints, <kbd>Shift</kbd> with the arrow keys paints a line,
          and <kbd>1</kbd> to <kbd>{Math.min(9, model.brushes.value.length)}</kbd> pick a brush.
        </p>
      </div>
    </ViewLayout>
  );
}

function Toolbar() {
  return (
    <div class="toolbar">
      <Control id="brush">
        <div class="choice brushes" role="radiogroup" aria-label="Brush">
          {model.brushes.value.map(({ letter, label }) => (
            <label key={letter}>
              <input
                type="radio"
                name="brush"
                checked={letter === model.brush.value}
                onChange={() => (model.chosenBrush.value = letter)}
              />
              {letter === START ? <i class="key key-ring expert" /> : <Swatch letter={letter} />}
              {label}
            </label>
          ))}
        </div>
      </Control>
      <Select
        id="breadth"
        label="Size of the brush"
        bare
        value={model.breadth.value}
        options={[
          [1, "One cell"],
          [3, "3 × 3"],
          [7, "7 × 7"],
          [15, "15 × 15"],
          [model.FILL, "Fill"],
        ]}
        onChange={(side) => (model.breadth.value = side)}
      />
      <UndoRedo edits={model.edits} />
    </div>
  );
}

function Presets() {
  const presets = Object.values<Preset>(PRESETS);
  const shown = model.preset.value;
  const titles = [...(shown ? [] : ["Your own parks"]), ...presets.map(({ title }) => title)];
  return (
    <Group title="Parks to try">
      <Select
        id="preset"
        label="Preset"
        bare
        value={shown?.title ?? titles[0]}
        options={titles.map((title) => [title, title])}
        onChange={(title) => {
          const chosen = presets.find((preset) => preset.title === title);
          if (chosen) model.openPreset(chosen);
        }}
      />
      <p class="note preset-note" data-testid="preset-note" aria-live="polite">
        {shown?.teaches ?? "Each preset teaches one thing. Undo brings your own parks back."}
      </p>
    </Group>
  );
}
