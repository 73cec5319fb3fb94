/** What the walks cannot tell: how sure the differences are, and where to ask for another walk. */
import { useState } from "preact/hooks";
import { BarChart } from "../../components/charts";
import { Button } from "../../components/controls";
import { Figure } from "../../components/Figure";
import { Columns, Problem, Section } from "../../components/layout";
import * as park from "../../components/park";
import { brief, capitalise, signed } from "../../format";
import { useJob } from "../../playback";
import { goTo } from "../../shell/route";
import { MAX_EXTRA_WALKS } from "../../state/demonstrations";
import { cellName, features, grids } from "../../state/parks";
import { demonstrations } from "../../state/store";
import { placeWalker } from "../walk/model";
import { evidence } from "./model";
import { Surface } from "./Surface";

export interface Difference {
  feature: number;
  baseline: number;
  estimate: number;
  low: number;
  high: number;
  verdict: "estimated" | "avoided" | "untested";
}

interface Doubts {
  differences: Difference[];
  worth: Float64Array;
  hint: number;
}

/** On a park with more cells, this section takes long enough that it waits to be asked. */
const QUICK_CELLS = 1024;

export function Unknowns() {
  const [askedFor, ask] = useState<object>();
  const large = grids.A.value.cells.length > QUICK_CELLS;
  const wanted = !large || askedFor === evidence.value;
  const { result, error } = useJob<Doubts>("unknowns.doubts", wanted ? evidence.value : undefined);
  return (
    <Section
      title="What the walks cannot tell"
      text={
        <>
          <p class="prose">
            A walk tests a terrain only where a different weight would have changed a choice. The
            intervals and the hint come from the finished second-order fit to these walks.
          </p>
          <p class="prose">
            An expert who never errs shows which way the differences go, but a weak prior sets their
            size. Trust their signs more than their sizes.
          </p>
        </>
      }
    >
      {large && (
        <div class="row">
          <Button id="unknowns" onClick={() => ask(wanted ? undefined : evidence.value)}>
            {wanted ? "Stop and clear" : "Work it out"}
          </Button>
          {wanted && !result && !error && <progress aria-label="Fitting" />}
          <span class="note">On a park this large it takes a while.</span>
        </div>
      )}
      <Problem message={error} />
      <Columns min={250}>
        <Differences found={result?.differences ?? []} />
        <Surface wanted={wanted} />
        <Hint doubts={result} />
      </Columns>
    </Section>
  );
}

function Differences({ found }: { found: Difference[] }) {
  const name = (feature: number) => features.value[feature].name;
  const read = (part: "estimate" | "low" | "high") =>
    found.map((each) => (each.verdict === "untested" ? NaN : each[part]));
  const baseline = found.length > 0 ? name(found[0].baseline) : "the commonest";
  return (
    <Figure
      title="Terrain differences"
      caption={
        <ul class="learn-verdicts" data-testid="verdicts">
          {found.map((each) => (
            <li key={each.feature}>{verdictOn(each, name(each.feature), baseline)}</li>
          ))}
        </ul>
      }
    >
      <BarChart
        x={{ label: "terrain", categories: found.map(({ feature }) => name(feature)) }}
        y={{ label: `reward minus ${baseline}’s` }}
        height={300}
        series={[
          {
            label: "best fit, with its 95% interval",
            color: "blue",
            values: read("estimate"),
            low: read("low"),
            high: read("high"),
          },
        ]}
      />
    </Figure>
  );
}

function verdictOn({ verdict, low, high }: Difference, name: string, baseline: string): string {
  if (verdict === "untested") return `No walk tests ${name}: nothing can be said of it.`;
  if (verdict === "avoided") return `No walk enters ${name}, so it could be far worse than shown.`;
  const interval = `(${signed(low, 1)}\u00a0to\u00a0${signed(high, 1)})`;
  if (low <= 0 && high >= 0)
    return `The walks cannot yet tell ${name} from ${baseline} ${interval}.`;
  return `${capitalise(name)} is ${high < 0 ? "worse" : "better"} than ${baseline} ${interval}.`;
}

function Hint({ doubts }: { doubts: Doubts | undefined }) {
  const grid = grids.A.value;
  const { extra, source } = demonstrations.value;
  function follow(cell: number): void {
    if (source === "expert") demonstrations.patch({ extra: [...extra, cell] });
    else {
      placeWalker(cell);
      goTo("walk");
    }
  }
  const range: [number, number] = [0, doubts?.worth[doubts.hint] ?? 0];
  return (
    <Figure
      title="Where another walk would teach most"
      table={() => park.cellTable(grid, { "information in nats": doubts?.worth })}
      caption={
        <div class="learn-hint">
          <div class="legend">
            <park.HeatKey label="nats gained" range={range} colors={["purple"]} />
          </div>
          <div class="row spread">
            <span data-testid="hint">{doubts && `Start at ${cellName(grid, doubts.hint)}.`}</span>
            <Button
              id="follow-hint"
              disabled={source === "expert" && extra.length === MAX_EXTRA_WALKS}
              onClick={() => doubts && follow(doubts.hint)}
            >
              {source === "expert" ? "Add that walk" : "Walk from there"}
            </Button>
          </div>
        </div>
      }
    >
      <park.ParkCanvas
        grid={grid}
        label="What a walk from each cell of park A would teach"
        maxHeight={340}
        layers={[
          park.terrain(grid),
          park.veil(0.45),
          doubts && park.heat(doubts.worth, { range, colors: ["purple"], opacity: 0.8 }),
          doubts && park.marks([doubts.hint], "target"),
        ]}
        inspect={(cell) => [
          ...park.parkFacts(grid)(cell),
          ["Nats gained", brief(doubts?.worth[cell] ?? NaN)],
        ]}
      />
    </Figure>
  );
}
