/** The figures that the three ways of copying share. */
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Axis, LineChart } from "../../components/charts";
import { Button } from "../../components/controls";
import { Figure } from "../../components/Figure";
import * as park from "../../components/park";
import { counted } from "../../format";
import type { Summary } from "../../playback";
import { reducedMotion } from "../../shell/appearance";
import { grids } from "../../state/parks";
import { CURVE_HEIGHT, MapFigure, type PolicyMaps, policyFacts, Worth } from "../method/parts";
import { type Cloned, policy, type Walkers } from "./model";

/** Covers the cells that have no data. */
export const fog = (unseen: Int32Array) =>
  park.heat(unseen, { range: [0, 1], colors: ["fog"], opacity: 0.78 });

export const FogKey = () => (
  <span>
    <i class="key copy-fog" />
    no data
  </span>
);

interface DataProps {
  title: string;
  step: Cloned | undefined;
  /** Drawn beneath the arrows, with its key. */
  layer: park.Layer | false | undefined;
  children: ComponentChildren;
}

/** The cells with data, and the clone's choices. A table has none to show in the other cells. */
export function DataMap({ title, step, layer, children }: DataProps) {
  const maps = step?.maps;
  const only = policy.value === "counting" ? maps?.counts : undefined;
  return (
    <MapFigure
      title={title}
      testId="data"
      columns={{ "choices recorded": maps?.counts, "true value": maps?.values }}
      layers={[
        maps && fog(maps.unseen),
        layer,
        maps && park.arrows(grids.A.value, maps.policy, { only, opacity: 0.85 }),
      ]}
      inspect={policyFacts(maps, { "Choices recorded": maps?.counts })}
    >
      <div class="legend">
        <FogKey />
        {children}
        <Worth value={step?.value} />
      </div>
      <p data-testid="covered">
        {step && `Data for ${step.covered} of ${counted(step.cells, "cell")}.`}
      </p>
    </MapFigure>
  );
}

const stepsPerSecond = () => Math.max(5, (grids.A.value.width + grids.A.value.height) / 5);

/** A cross at each slip off the data, from the moment that it happens. */
function slips(walks: Walkers, since: number): park.Layer {
  const { states, offsets } = walks;
  return (scene) => {
    const elapsed = reducedMotion.peek() ? Infinity : (performance.now() - since) / 1000;
    const past = walks.slips.filter(
      (at) => at - (offsets.findLast((first) => first <= at) ?? 0) <= elapsed * stepsPerSecond(),
    );
    const cells = past.map((at) => states[at]);
    park.marks(cells, "cross", "red")(scene);
  };
}

interface WalksProps {
  title: string;
  walks: Walkers | undefined;
  color?: string;
  /** During Play there is no time to watch them walk, so only their trails are drawn. */
  still: boolean;
  /** The policy to inspect. */
  maps: PolicyMaps | undefined;
  /** In place of the keys to the clone's mistakes. */
  legend?: ComponentChildren;
  children: ComponentChildren;
}

/** Walkers setting out, in red wherever they have no data to go by. */
export function WalksMap(props: WalksProps) {
  const { title, walks, color = "blue", still, maps, legend, children } = props;
  const [outings, setOutings] = useState(0);
  const since = useMemo(() => (still ? -1e9 : performance.now()), [walks, outings]);
  const again = (
    <Button id="walk-again" kind="quiet" disabled={still} onClick={() => setOutings(outings + 1)}>
      Watch again
    </Button>
  );
  const options = { since, color, stepsPerSecond: stepsPerSecond() };
  return (
    <MapFigure
      title={title}
      testId="park-A"
      aside={!reducedMotion.value && again}
      columns={{ visits: maps?.visits }}
      layers={[
        walks && fog(walks.unseen),
        walks && park.walkers(walks, { ...options, flagged: walks.astray }),
        walks && slips(walks, since),
      ]}
      inspect={policyFacts(maps)}
    >
      <div class="legend">
        {legend || (
          <>
            <park.Key shape="line" color="blue">
              on the data
            </park.Key>
            <park.Key shape="line" color="red">
              off it
            </park.Key>
            <span>
              <b class="method-lost" aria-hidden="true">
                ✕
              </b>
              slipped off it
            </span>
          </>
        )}
      </div>
      <p data-testid="walkers">{children}</p>
    </MapFigure>
  );
}

export function outcome(walks: Walkers | undefined): string {
  if (!walks) return "";
  const count = walks.offsets.length - 1;
  return `${walks.strayed} of ${count} went off the data; ${walks.arrived} reached the gate.`;
}

interface CoverageProps {
  x: Axis;
  points: Summary<Cloned>[];
  marker: number | undefined;
}

export function Coverage({ x, points, marker }: CoverageProps) {
  return (
    <Figure title="How far the data reach">
      <LineChart
        {...{ x, marker }}
        y={{ label: "per cent", domain: [0, 100] }}
        height={CURVE_HEIGHT}
        series={[
          {
            label: "cells with data",
            color: "teal",
            dash: "5 3",
            y: points.map(({ covered, cells }) => (100 * covered) / cells),
          },
          {
            label: "time off the data",
            color: "red",
            y: points.map(({ astray }) => 100 * astray),
          },
        ]}
      />
    </Figure>
  );
}
