import { Button, Choice, Control, NumberField, Toggle } from "../../components/controls";
import { Columns, Group, Problem, ViewLayout } from "../../components/layout";
import { CodeGroup } from "../../export/CodeGroup";
import { counted } from "../../format";
import { useAnnouncement } from "../../shell/messages";
import { MAX_TRIALS, type MethodName, type StudyName } from "../../state/compare";
import { MAX_SEED, MAX_WALKS } from "../../state/demonstrations";
import { slice, world } from "../../state/store";
import { Published } from "./Published";
import { useStudy } from "./report";
import { StudyChart } from "./StudyChart";
import { compareScript } from "./script";
import { METHODS, STUDIES } from "./studies";
import "./compare.css";

const compare = slice("compare");
const studyNames = Object.keys(STUDIES) as StudyName[];
const methodNames = Object.keys(METHODS) as MethodName[];

export function CompareView() {
  const { study, trials, methods } = compare.value;
  const idle = study === "methods" && methods.length === 0;
  const run = useStudy(idle ? undefined : { world: world.value, ...compare.value });
  const { report, running, cancelled } = run;
  const finished = report?.finished ?? 0;
  const status = `${cancelled ? "Cancelled after " : ""}${finished} of ${counted(trials, "trial")}`;
  useAnnouncement(report && !running ? `${STUDIES[study].name}: ${status}.` : undefined);
  const height = report?.figures.length ? 250 : 420;
  return (
    <ViewLayout
      title="Compare methods"
      lede="One run can be lucky. Here each experiment is repeated with fresh walks, and the means are drawn with a band of two standard errors on either side."
      controls={<Controls finished={finished} />}
    >
      <div class="studies">
        <Choice<StudyName>
          id="study"
          label="Experiment"
          bare
          value={study}
          options={studyNames.map((name) => [name, STUDIES[name].name])}
          onChange={(study) => compare.patch({ study })}
        />
      </div>
      <div class="study-heading">
        <h2>{STUDIES[study].question}</h2>
        <Control id="progress" class="study-progress">
          <progress aria-label="Trials finished" max={trials} value={finished} />
          <span class="note" data-testid="trials">
            {status}
          </span>
          {(running || cancelled) && (
            <Button id="cancel" onClick={running ? run.cancel : run.restart}>
              {running ? "Cancel" : "Run again"}
            </Button>
          )}
        </Control>
      </div>
      <Problem message={run.error} />
      {idle && <p class="prose">Choose at least one method to compare.</p>}
      {report ? (
        <>
          <Columns min={280}>
            {report.charts.map((chart) => (
              <StudyChart key={chart.title} {...{ chart, height }} />
            ))}
          </Columns>
          <Published {...{ report, running }} caveat={STUDIES[study].caveat} />
        </>
      ) : (
        running && <div class="study-waiting" />
      )}
    </ViewLayout>
  );
}

function Controls({ finished }: { finished: number }) {
  const { study, trials, seed } = compare.value;
  return (
    <>
      <div class="study-text">
        {STUDIES[study].text.map((paragraph) => (
          <p key={paragraph} class="prose">
            {paragraph}
          </p>
        ))}
      </div>
      {study === "methods" && <MethodControls />}
      <Group title="Repeats">
        <div class="field-pair">
          <NumberField
            id="trials"
            label="Trials"
            value={trials}
            min={1}
            max={MAX_TRIALS}
            onChange={(trials) => compare.patch({ trials })}
          />
          <NumberField
            id="seed"
            label="Seed"
            value={seed}
            min={0}
            max={MAX_SEED}
            onChange={(seed) => compare.patch({ seed })}
          />
        </div>
      </Group>
      <CodeGroup
        script={finished > 0 ? () => compareScript(compare.value, finished) : undefined}
        sources={[`studies/${STUDIES[study].source}.py`, "studies/trials.py"]}
      />
    </>
  );
}

function MethodControls() {
  const { methods, walks, start } = compare.value;
  const choose = (name: MethodName, wanted: boolean) =>
    compare.patch({
      methods: methodNames.filter((each) => (each === name ? wanted : methods.includes(each))),
    });
  return (
    <>
      <Group title="Methods">
        <div class="method-list">
          {methodNames.map((name) => (
            <Toggle
              key={name}
              id="methods"
              label={METHODS[name]}
              value={methods.includes(name)}
              onChange={(wanted) => choose(name, wanted)}
            />
          ))}
        </div>
      </Group>
      <Group title="The expert’s walks">
        <NumberField
          id="walks"
          label="Walks"
          value={walks}
          min={1}
          max={MAX_WALKS}
          onChange={(walks) => compare.patch({ walks })}
        />
        <Choice<typeof start>
          id="start"
          label="From"
          value={start}
          options={[
            ["left", world.value.parks.A.starts ? "The starts" : "Left edge"],
            ["all", "Every cell"],
          ]}
          onChange={(start) => compare.patch({ start })}
        />
      </Group>
    </>
  );
}
