import { useMemo, useState } from "preact/hooks";
import { Figure } from "../../components/Figure";
import { Problem, Stat } from "../../components/layout";
import * as park from "../../components/park";
import { useRoom } from "../../components/size";
import { counted, fixed, signed } from "../../format";
import { useAnswer, useSettled } from "../../playback";
import { useAnnouncement } from "../../shell/messages";
import { grids, isOpen, routeStart } from "../../state/parks";
import { world } from "../../state/store";
import type { ParkName } from "../../state/world";
import { design, walkersSeed, weights } from "./model";
import { type Plan, useSolution, type Worth } from "./solution";

interface Released extends park.FlatWalks {
  slipped: Int32Array;
  slips: number;
  moves: number;
  arrived: number;
}

/** The height of everything on the first screen but the parks. */
const SURROUNDINGS = 285;

export function ParkPanel({ name }: { name: ParkName }) {
  const grid = grids[name].value;
  const { starts, arrows, heat } = design.value;
  const start = routeStart(grid, starts[name]);
  const problem = { world: world.value, park: name, weights: weights.value };
  const {
    plan: solved,
    worth,
    planning,
    valuing,
    error,
  } = useSolution(grid, { ...problem, start });

  const seed = walkersSeed.value;
  const wanted = seed === undefined ? undefined : { ...problem, start, seed };
  const out = useAnswer<Released>("design.release", wanted).value;
  const since = useMemo(() => performance.now(), [out]);

  // Visits cost another solve, so they wait until a cell is being inspected.
  const [inspecting, setInspecting] = useState(false);
  const resting = useSettled(inspecting && solved, 150);
  const visits = useAnswer<Float64Array>("design.visits", resting ? problem : undefined).value;

  const { layers, range } = useMemo(() => {
    const values = heat ? solved && park.withoutWalls(grid, solved.values) : undefined;
    const range = values && park.extent(values, grid.cells.length);
    const layers = [
      park.terrain(grid),
      values && park.heat(values, { range }),
      values && park.landmarks(grid),
      arrows && solved && park.arrows(grid, solved.policy, { except: solved.route }),
      solved && park.route(solved.route, { arrives: solved.arrives }),
      out && park.walkers(out, { since, color: "ink", flagged: out.slipped }),
    ];
    return { layers, range };
  }, [grid, solved, heat, arrows, out]);

  const verdict =
    solved && `${describeRoute(solved)} ${worth ? describeWorth(worth, solved.arrives) : ""}`;
  useAnnouncement(worth && `Park ${name}: true value ${signed(worth.value)}. ${verdict}`);

  return (
    <div class="design-park" aria-busy={planning}>
      <Figure
        title={`Park ${name}`}
        aside={
          range && (
            <span class="legend">
              <park.HeatKey label="value" range={range} />
            </span>
          )
        }
        table={() => park.cellTable(grid, { value: solved?.values })}
      >
        <park.ParkCanvas
          grid={grid}
          label={`Park ${name}`}
          testId={`park-${name}`}
          maxHeight={useRoom(SURROUNDINGS)}
          layers={layers}
          inspect={park.parkFacts(grid, {
            weights: weights.value,
            ...solved,
            visits: { Visits: visits },
          })}
          onInspect={setInspecting}
          onPick={(cell) => {
            if (isOpen(grid, cell)) design.patch({ starts: { ...starts, [name]: cell } });
          }}
        />
      </Figure>
      <div class="stats" aria-busy={valuing}>
        <Stat label="True value" tone="learner" testId={`true-value-${name}`}>
          {fixed(worth?.value)}
        </Stat>
        <Stat label="The expert’s" tone="expert" testId={`expert-value-${name}`}>
          {fixed(worth?.expert)}
        </Stat>
        <span class="note">
          mean from the {world.value.parks[name].starts ? "starts" : "left edge"}
        </span>
      </div>
      <p
        class={solved?.arrives === false ? "design-verdict lost" : "design-verdict"}
        data-testid={`route-${name}`}
        data-route={solved?.route.join(" ")}
      >
        {out ? describeWalkers(out) : verdict}
      </p>
      <Problem message={error} />
    </div>
  );
}

function describeRoute({ route, arrives }: Plan): string {
  return arrives
    ? `The route reaches the gate in ${counted(route.length - 1, "move")}.`
    : "The route never reaches the gate.";
}

function describeWorth({ value, expert }: Worth, arrives: boolean): string {
  const loss = fixed(expert - value);
  if (!arrives && Number(loss) <= 0) return "The expert does no better: try a higher discount.";
  return `The plan is ${Number(loss) > 0 ? `${loss} short of the expert` : "as good as the expert’s"}.`;
}

function describeWalkers({ offsets, arrived, slips, moves }: Released): string {
  const walkers = counted(offsets.length - 1, "walker");
  return `${arrived} of ${walkers} arrive. They slip (red) on ${slips} of ${counted(moves, "move")}.`;
}
