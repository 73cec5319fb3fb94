import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Button, Choice } from "../../components/controls";
import { Problem, Section, ViewLayout } from "../../components/layout";
import { CodeGroup } from "../../export/CodeGroup";
import { PlaybackBar, useAnswer } from "../../playback";
import { addFiles } from "./adding";
import { CostsTab, TracksMap } from "./CostsTab";
import { adjust, desk, groupBy, type Scene, scene, specOf } from "./desk";
import { Notes } from "./Exports";
import { FileControls } from "./FileControls";
import { FootfallTab } from "./FootfallTab";
import { Groups } from "./Groups";
import { restored, startKeeping } from "./keeping";
import { fit, fitArgs, model, type Survey } from "./model";
import { RouteTab } from "./RouteTab";
import type { Shown } from "./SceneMap";
import { ScoreTab } from "./ScoreTab";
import { ClassSettings, MapSettings, TrackSettings } from "./Settings";
import { dataScript } from "./script";
import { Welcome } from "./Welcome";
import "./data.css";
import "./results.css";

export function OwnDataView() {
  useLayoutEffect(startKeeping, []);
  const hovering = useDropping();
  const shown = scene.value;
  return (
    <div class={`data-view ${hovering ? "data-hovering" : ""}`}>
      {shown && (shown.map || shown.tracks.length > 0) ? <Workbench scene={shown} /> : <Welcome />}
    </div>
  );
}

/** Files may be dropped anywhere in the window. Says whether some are being held over it. */
function useDropping(): boolean {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovering(event.type === "dragover");
      if (event.type === "drop" && restored.peek()) addFiles([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, handle, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return hovering;
}

function Workbench({ scene }: { scene: Scene }) {
  const { cellSize, extras, tab } = desk.value;
  const pooled = fitArgs.value;
  const column = groupBy.value;
  const answer = useAnswer<Survey>(
    "data.survey",
    {
      scene: specOf(scene),
      pooled: pooled?.scenes ?? [],
      cell_size: cellSize,
      group_by: column,
      plan: scene.plan,
      extras,
    },
    [scene.id, scene.map?.id].join(),
  );
  const survey = answer.value;
  const problems = [answer.error, ...(survey?.problems ?? [])].filter(Boolean);
  const { sheet, classes, unit } = survey ?? {};
  return (
    <ViewLayout
      title="Your own data"
      lede={
        scene.example
          ? "A generated park with simulated walkers and cyclists. Drop your own map and tracks to take its place."
          : "What do these walkers prefer, how sure is that, and where would they go if the ground were changed?"
      }
      controls={
        <>
          <FileControls />
          {survey && <TrackSettings scene={scene} survey={survey} />}
          {survey && <MapSettings scene={scene} survey={survey} />}
          {classes && <ClassSettings classes={classes} />}
          <CodeGroup
            script={pooled || model.value ? dataScript : undefined}
            sources={["routes/fitting.py", "routes/likelihood.py", "routes/prediction.py"]}
          />
        </>
      }
      more={
        column && pooled && model.value && tab === "costs" ? (
          <Section
            title="Group by group"
            text={
              <p class="prose">
                Each group is fitted alone, so its costs are relative to its own cheapest ground.
                The 95% intervals are in brackets.
              </p>
            }
          >
            <Groups args={{ model: model.value, scenes: pooled.scenes }} column={column} />
          </Section>
        ) : undefined
      }
    >
      {problems.map((problem) => (
        <Problem key={problem} message={problem} />
      ))}
      {pooled && survey && problems.length === 0 && (
        <PlaybackBar
          playback={fit}
          describe={({ costs, last }) => (last ? costs.map((c) => c.sentence).join(" ") : "")}
        />
      )}
      {!survey && !answer.error && <progress aria-label="Reading the scene" />}
      {sheet && classes && unit && (
        <>
          <Choice<typeof tab>
            id="data-tab"
            label="Result"
            bare
            value={tab}
            options={[
              ["costs", "Costs"],
              ["route", "Route"],
              ["footfall", "Footfall"],
              ["score", "Score"],
            ]}
            onChange={(next) => adjust({ tab: next })}
          />
          <div class={`data-stage ${sheet.width < sheet.height ? "tall" : ""}`}>
            <Stage
              shown={{ scene, sheet, classes, unit, pending: answer.pending }}
              survey={survey}
            />
          </div>
        </>
      )}
      <Notes notes={survey?.notes ?? []} />
    </ViewLayout>
  );
}

function Stage({ shown, survey }: { shown: Shown; survey: Survey | undefined }) {
  const { tab } = desk.value;
  const file = model.value;
  const tracked = shown.scene.tracks.length > 0;
  if (tab === "costs" && (file || tracked)) return <CostsTab {...shown} tally={survey?.tally} />;
  if (file && tab === "route") return <RouteTab {...shown} model={file} />;
  if (file && tracked && tab === "footfall") return <FootfallTab {...shown} model={file} />;
  if (file && tracked) return <ScoreTab {...shown} model={file} />;
  const canFit = !file && fitArgs.value && survey?.problems.length === 0;
  return (
    <>
      <TracksMap {...shown} />
      <div class="data-panel">
        <p class="prose">
          {canFit
            ? "Predictions need a finished fit of the present settings."
            : tracked
              ? "There is no model yet. Fit one to a scene that is not held out, or add a saved one."
              : file
                ? "This needs trips. Add tracks for this map: only their two ends matter to footfall."
                : "Add tracks for this map, or a saved model to predict with."}
        </p>
        {canFit && (
          <Button
            id="data-fit"
            kind="primary"
            disabled={fit.playing.value}
            onClick={() => fit.play()}
          >
            Fit now
          </Button>
        )}
      </div>
    </>
  );
}
