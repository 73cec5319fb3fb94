/** The tracks over the map, and what the fit makes of them. */
import { signal } from "@preact/signals";
import { LineChart } from "../../components/charts";
import { Choice } from "../../components/controls";
import { Figure } from "../../components/Figure";
import { Problem } from "../../components/layout";
import { Key } from "../../components/park";
import { brief, counted } from "../../format";
import { useAnswer } from "../../playback";
import { CostList } from "./CostList";
import { threads } from "./layers";
import { type Described, fit, groupColor, lengthUnit, model, type Tally } from "./model";
import { SceneMap, type Shown } from "./SceneMap";

const onCells = signal(false);

export function TracksMap(shown: Shown) {
  const { scene, sheet } = shown;
  const total = sheet.tracks.reduce((sum, { count }) => sum + count, 0);
  const cells = onCells.value;
  return (
    <SceneMap
      {...shown}
      title={scene.map ? "The map and its tracks" : "Paint the ground under the tracks"}
      aside={
        <Choice
          id="data-detail"
          label="Show"
          bare
          value={cells}
          options={[
            [false, "Recorded"],
            [true, "On cells"],
          ]}
          onChange={(value) => {
            onCells.value = value;
          }}
        />
      }
      ground={cells ? sheet.cells : sheet.ground}
      layers={
        cells
          ? [sheet.walks && threads(sheet.walks, "orange")]
          : [...sheet.tracks.entries()]
              .sort(([, a], [, b]) => b.count - a.count)
              .map(([index, lines]) => threads(lines, groupColor(index), total))
      }
      keys={
        cells ? (
          <Key shape="line" color="orange">
            walks
          </Key>
        ) : (
          sheet.tracks.map(({ label, count }, index) => (
            <Key key={label} shape="line" color={groupColor(index)}>
              {label ? `${label} (${count.toLocaleString("en")})` : counted(count, "track")}
            </Key>
          ))
        )
      }
      painting="ground"
      firstBrush={scene.map ? undefined : shown.classes[1]?.name}
    />
  );
}

export function CostsTab({ tally, ...shown }: Shown & { tally: Tally | undefined }) {
  const file = model.value;
  const saved = useAnswer<Described>("data_fit.describe", file && { model: file });
  const { step, reached } = fit.position.value;
  // After a reload the finished model is at hand, though its steps are not.
  const untouched = step === 0 && reached === 0;
  const finished = file && (untouched || fit.finished.value);
  const result = (finished && saved.value) || fit.current.value;
  const steps = fit.steps.value;
  return (
    <>
      <TracksMap {...shown} />
      <div class="data-panel">
        <Problem message={saved.error} />
        {result && (finished || !untouched) ? (
          <CostList result={result} final={Boolean(finished)} classes={shown.classes} />
        ) : (
          tally && (
            <p class="prose">
              {!shown.scene.map && "Paint the paths and lawns that you know of, or add a map. "}
              Press <b>Play</b> to learn what each kind of ground costs these walkers. The fit
              starts with all ground alike, and adjusts the costs until the walks are as likely as
              they can be.
            </p>
          )
        )}
        {steps.length > 0 && !(finished && untouched) && (
          <Figure title="How well the costs explain the walks">
            <LineChart
              height={135}
              x={{ label: "Iteration", whole: true, include: [0, 4] }}
              y={{ label: "Per walk" }}
              marker={fit.shown.value?.index}
              series={[
                {
                  label: "log-likelihood",
                  color: "blue",
                  y: steps.map(({ log_likelihood, walks }) => log_likelihood / walks),
                },
              ]}
            />
          </Figure>
        )}
        {tally && !shown.pending && <TallyNote tally={tally} {...shown} />}
      </div>
    </>
  );
}

function TallyNote({ tally, sheet, unit }: Shown & { tally: Tally }) {
  const counts = (title: string, entries: Record<string, number>) => {
    const parts = Object.entries(entries).map(([what, n]) => `${what} (${n.toLocaleString("en")})`);
    return parts.length > 0 && ` ${title}: ${parts.join(", ")}.`;
  };
  return (
    <p class="note" data-testid="tally">
      On this map, {tally.tracks_used.toLocaleString("en")} of {counted(tally.tracks, "track")} gave{" "}
      {counted(tally.walks, "walk")} on cells of {brief(sheet.cell_size)} {lengthUnit(unit)}.
      {counts("Left out", tally.skipped)}
      {counts("Repairs", tally.repairs)}
    </p>
  );
}
