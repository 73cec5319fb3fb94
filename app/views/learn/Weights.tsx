/** The sliders of the weights being learned, which can be dragged in the middle of a run. */
import { Control, Slider, WeightSliders } from "../../components/controls";
import type { Playback } from "../../playback";
import { features } from "../../state/parks";
import { COMPARE, phaseOf, runs, threeStates, type Update } from "./model";
import { ROADS } from "./ThreeStates";

function editable<Step extends Update>(playback: Playback<Step>, count: number) {
  const { step, edits } = playback.position.value;
  const shown = playback.shown.value;
  // A dragged thumb follows the hand at once, ahead of the step that it changes.
  const edit = edits.find((each) => each.step === (shown?.index ?? step));
  const weights = Array.from(edit?.values ?? shown?.step.weights ?? Array(count).fill(0));
  const steepest = Math.max(...playback.steps.value.map((each) => each.gradient_norm));
  return {
    weights,
    // The gradient soon shrinks a hundredfold; a root keeps its arrows in sight.
    pulls:
      phaseOf(playback) >= COMPARE
        ? shown?.step.gradient.map((pull) => Math.cbrt(pull / Math.max(steepest, 1e-3)))
        : undefined,
    onChange: (feature: number, weight: number) => playback.edit(weights.with(feature, weight)),
  };
}

export function ParkWeights() {
  return <WeightSliders learned {...editable(runs.value.chosen, features.value.length)} />;
}

export function ThreeStateWeights() {
  const { weights, pulls, onChange } = editable(threeStates, ROADS.length);
  return (
    <Control id="weights" class="sliders">
      {ROADS.map(({ label }, index) => (
        <Slider
          key={label}
          id={`weight-${label.toLowerCase()}`}
          label={label}
          value={weights[index]}
          min={-3}
          max={3}
          step="any"
          digits={4}
          pull={pulls?.[index]}
          onChange={(weight) => onChange(index, weight)}
        />
      ))}
    </Control>
  );
}
