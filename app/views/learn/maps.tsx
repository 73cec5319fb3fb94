/** The three maps of a step: the walks shown, the walks expected, and the reward in park B. */
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Figure } from "../../components/Figure";
import * as park from "../../components/park";
import { useRoom } from "../../components/size";
import { counted, fixed } from "../../format";
import { useAnswer } from "../../playback";
import { grids } from "../../state/parks";
import type { ParkName } from "../../state/world";
import { plannedLayers } from "../method/parts";
import { BACKWARD, COMPARE, evidence, FORWARD, type ParkStep, slow } from "./model";
import { backwardPass, forwardPass, type Passes } from "./passes";

interface Walked {
  count: number;
  visits: Float64Array;
}

const useWalked = () => useAnswer<Walked>("learn.walked", evidence.value).value;

/** The maps leave room on the first screen for the equation and the curves. */
const useTallest = () => useRoom(530, 240);

/** Both maps draw visits on the scale of the walks, so that equal discs mean equal visits. */
const mostOf = (walked: Walked) => 1.15 * park.extent(walked.visits, grids.A.value.cells.length)[1];

export function DemonstratedMap() {
  const grid = grids.A.value;
  const walked = useWalked();
  return (
    <Figure
      title="Demonstrated visits"
      caption={walked ? `${counted(walked.count, "walk")} by the expert in park A` : "Park A"}
      table={() => park.cellTable(grid, { visits: walked?.visits })}
    >
      <park.ParkCanvas
        grid={grid}
        label="Demonstrated visits in park A"
        testId="demonstrated"
        maxHeight={useTallest()}
        layers={[
          park.terrain(grid),
          park.veil(0.3),
          walked && park.visits(walked.visits, "orange", mostOf(walked)),
        ]}
        inspect={park.parkFacts(grid, { visits: { Visits: walked?.visits } })}
      />
    </Figure>
  );
}

interface ExpectedProps {
  step: ParkStep | undefined;
  phase: number;
}

export function ExpectedMap({ step, phase }: ExpectedProps) {
  const walked = useWalked();
  const grid = grids.A.value;
  const weights = step && Array.from(step.weights);
  const asked = slow.value && weights ? { ...evidence.value, weights } : undefined;
  const passes = useAnswer<Passes>("learn.passes", asked).value;
  const since = useMemo(() => performance.now(), [passes, phase]);

  function layers({ maps }: ParkStep, walked: Walked) {
    const most = mostOf(walked);
    if (phase === BACKWARD) return passes ? [backwardPass(grid, passes, maps, since)] : [];
    if (phase === FORWARD) return passes ? [forwardPass(passes, maps, most, since)] : [];
    const { route, arrives } = maps.home;
    return [
      park.visits(maps.visits, "blue", most),
      phase === COMPARE
        ? park.rings(walked.visits, "orange", most)
        : park.route(route, { arrives, color: "ink" }),
    ];
  }

  return (
    <Figure
      title={phase === BACKWARD ? "Values and policy" : "Expected visits"}
      caption={
        <Worth name="A" step={step}>
          {phase === BACKWARD && (
            <park.Key shape="disc" color="heat-high">
              higher value
            </park.Key>
          )}
          {phase === FORWARD && (
            <park.Key shape="disc" color="purple">
              walkers now
            </park.Key>
          )}
          {phase === COMPARE && (
            <park.Key shape="ring" color="orange">
              demonstrated
            </park.Key>
          )}
        </Worth>
      }
      table={() => park.cellTable(grid, { visits: step?.maps.visits, value: step?.maps.values })}
    >
      <park.ParkCanvas
        grid={grid}
        label="Expected visits and the intended route in park A"
        testId="park-A"
        maxHeight={useTallest()}
        layers={[
          park.terrain(grid),
          park.veil(0.3),
          ...(step && walked ? layers(step, walked) : []),
        ]}
        inspect={park.parkFacts(grid, {
          weights,
          values: step?.maps.values,
          policy: step?.maps.policy,
          visits: { "Expected visits": step?.maps.visits, Demonstrated: walked?.visits },
        })}
      />
    </Figure>
  );
}

export function TransferMap({ step }: { step: ParkStep | undefined }) {
  const grid = grids.B.value;
  const away = step?.maps.away;
  return (
    <Figure
      title="Planned in park B"
      caption={<Worth name="B" step={step} />}
      table={() => park.cellTable(grid, { value: away?.values })}
    >
      <park.ParkCanvas
        grid={grid}
        label="The learned reward planned in park B"
        testId="park-B"
        maxHeight={useTallest()}
        layers={[park.terrain(grid), park.veil(0.3), ...plannedLayers(grid, away)]}
        inspect={park.parkFacts(grid, { weights: step?.weights, ...away })}
      />
    </Figure>
  );
}

interface WorthProps {
  name: ParkName;
  step: ParkStep | undefined;
  /** The key to what is drawn in place of the route. */
  children?: (VNode | false)[];
}

function Worth({ name, step, children }: WorthProps) {
  const plan = name === "A" ? step?.maps.home : step?.maps.away;
  return (
    <span class="learn-worth">
      <span data-testid={`route-${name}`} data-route={plan?.route.join(" ")}>
        {children?.find(Boolean) ||
          (plan?.arrives === false ? (
            <span class="lost">Never reaches gate</span>
          ) : (
            <park.Key shape="line" color="ink">
              intended route
            </park.Key>
          ))}
      </span>
      <span>
        true value{" "}
        <strong class="learner" data-testid={`true-value-${name}`}>
          {fixed(step?.value[name])}
        </strong>
      </span>
    </span>
  );
}
