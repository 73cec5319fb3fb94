import { Quartet } from "../../components/layout";
import { fixed, listed, signed } from "../../format";
import { PlaybackBar } from "../../playback";
import { features } from "../../state/parks";
import { Counts, ParkCurves } from "./charts";
import { Explainer } from "./Explainer";
import { DemonstratedMap, ExpectedMap, TransferMap } from "./maps";
import { method, type ParkStep, phaseOf, runs } from "./model";
import { parkPhases } from "./phases";

export function ParkStage() {
  const playback = runs.value.chosen;
  const step = playback.current.value;
  const phase = phaseOf(playback);
  return (
    <>
      <PlaybackBar playback={playback} describe={describe} />
      <Quartet>
        <DemonstratedMap />
        <ExpectedMap step={step} phase={phase} />
        <Counts step={step} phase={phase} names={features.value.map(({ name }) => name)} />
        <TransferMap step={step} />
      </Quartet>
      <Explainer phase={phase} phases={parkPhases(step, method.value)} />
      <ParkCurves />
    </>
  );
}

function describe({ weights, value }: ParkStep): string {
  const named = features.value.map(({ name }, index) => `${name} ${signed(weights[index])}`);
  return `Weights: ${listed(named)}. True value ${fixed(value.A)} in park A, ${fixed(value.B)} in B.`;
}
