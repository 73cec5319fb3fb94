/** The model on walks that it has not seen, beside two baselines. */
import { Problem, Stat } from "../../components/layout";
import { brief, counted, fixed } from "../../format";
import { useJob } from "../../playback";
import { TracksMap } from "./CostsTab";
import { desk, specsOf, type Upload } from "./desk";
import { lengthUnit } from "./model";
import type { Shown } from "./SceneMap";

interface Score {
  walks: number;
  unit: string;
  nll: number;
  nll_blind: number;
  distance: number;
  distance_blind: number;
  distance_straight: number;
  ratio: number | null;
}

export function ScoreTab({ model, ...shown }: Shown & { model: Upload }) {
  const held = specsOf(({ heldOut }) => heldOut);
  const split = held.length === 0 && !desk.value.opened;
  const scenes = held.length > 0 ? held : specsOf(() => true);
  const { result, error } = useJob<Score>("data_fit.score", { model, scenes, split });
  const rows: [string, number | undefined, number][] | undefined = result && [
    ["This model", result.nll, result.distance],
    ["Blind to terrain", result.nll_blind, result.distance_blind],
    ["Straight line", undefined, result.distance_straight],
  ];
  return (
    <>
      <TracksMap {...shown} />
      <div class="data-panel">
        <p class="prose">
          {split
            ? "A model is fitted to four tracks in five, and asked to foresee the fifth from its two ends alone. For a harder test, add another scene and hold it out."
            : held.length > 0
              ? "The model is asked to foresee each walk of the held-out scenes from its two ends alone."
              : "The opened model is asked to foresee each walk from its two ends alone. The test is fair only if it was fitted to other walks."}
        </p>
        <Problem message={error} />
        {!result && !error && <progress aria-label="Scoring" />}
        {result && (
          <>
            <div class="stats">
              <Stat label="Error against a straight line's" testId="score-ratio" tone="learner">
                {fixed(result.ratio)} ×
              </Stat>
              <Stat label="Tested on">{counted(result.walks, "walk")}</Stat>
            </div>
            <table data-testid="score">
              <thead>
                <tr>
                  <th scope="col">Lower is better</th>
                  <th scope="col">Error</th>
                  <th scope="col">Surprise</th>
                </tr>
              </thead>
              <tbody>
                {rows?.map(([name, surprise, distance]) => (
                  <tr key={name}>
                    <th scope="row">{name}</th>
                    <td>
                      {brief(distance)} {lengthUnit(result.unit)}
                    </td>
                    <td>{fixed(surprise, 3)}</td>
                  </tr>
                ))}
              </tbody>
            </table>
            <p class="note">
              Error is the modified Hausdorff distance between the recorded walk and the expected
              route. Surprise is the negative log-likelihood per step, which a straight line does
              not have.
            </p>
          </>
        )}
      </div>
    </>
  );
}
