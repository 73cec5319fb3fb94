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
import { type ParkName, WALL } from "../../state/world";
import { design, walkersSeed, weights } from "./model";

interface Solution {
  policy: Float32Array;
  values: Float64Array;
  route: Int32Array;
  arrives: boolean;
  value: number;
  expert: number;
}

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
  const shape = `${grid.width} ${grid.height} ${grid.terrains.length}`;
  const answer = useAnswer<Solution>("design.solve", { ...problem, start }, shape);
  const solved = answer.value;

  const seed = walkersSeed.value;
  const wanted = seed === undefined ? undefined : { ...problem, start, seed };
  const out = useAnswer<Released>("design.release", wanted).value;
  const since = useMemo(() => performance.now(), [out]);

  // Visits cost another solve, so they wait until a cell is being inspected.
  const [inspecting, setInspecting] = useState(false);
  const resting = useSettled(solved, 150) && inspecting;
  const visits = useAnswer<Float64Array>("design.visits", resting ? problem : undefined).value;

  const values = solved?.values.map((value, cell) => (grid.cells[cell] === WALL ? NaN : value));
  const range = values && park.extent(values, grid.cells.length);
  const verdict = solved && describe(solved);
  useAnnouncement(solved && `Park ${name}: true value ${signed(solved.value)}. ${verdict}`);

  return (
    <div class="design-park" aria-busy={answer.pending}>
      <Figure
        title={`Park ${name}`}
        aside={
          heat &&
          range && (
            <span class="legend">
              <park.HeatKey label="value" range={range} />
            </span>
          )
        }
        table={() => park.cellTable(grid, { value: values })}
      >
        <park.ParkCanvas
          grid={grid}
          label={`Park ${name}`}
          testId={`park-${name}`}
          maxHeight={useRoom(SURROUNDINGS)}
          layers={[
            park.terrain(grid),
            heat && values && park.heat(values, { range }),
            heat && park.gates(grid),
            arrows && solved && park.arrows(grid, solved.policy, { except: solved.route }),
            solved && park.route(solved.route, { arrives: solved.arrives }),
            out && park.walkers(out, { since, color: "ink", flagged: out.slipped }),
          ]}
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
      <div class="stats">
        <Stat label="Your plan’s true value" tone="learner" testId={`true-value-${name}`}>
          {fixed(solved?.value)}
        </Stat>
        <Stat label="The expert’s" tone="expert" testId={`expert-value-${name}`}>
          {fixed(solved?.expert)}
        </Stat>
        <span class="note">
          on average from the {world.value.parks[name].starts ? "starts" : "left edge"}
        </span>
      </div>
      <p
        class={solved?.arrives === false ? "design-verdict lost" : "design-verdict"}
        data-testid={`route-${name}`}
        data-route={solved?.route.join(" ")}
      >
        {out ? describeWalkers(out) : verdict}
      </p>
      <Problem message={answer.error} />
    </div>
  );
}

function describe({ route, arrives, value, expert }: Solution): string {
  const loss = fixed(expert - value);
  const journey = arrives
    ? `The route reaches the gate in ${counted(route.length - 1, "move")}.`
    : "The route never reaches the gate.";
  const worth = Number(loss) > 0 ? `${loss} short of the expert` : "as good as the expert’s";
  return `${journey} The plan is ${worth}.`;
}

function describeWalkers({ offsets, arrived, slips, moves }: Released): string {
  const walkers = counted(offsets.length - 1, "walker");
  return `${arrived} of ${walkers} arrive. They slip (red) on ${slips} of ${counted(moves, "move")}.`;
}
