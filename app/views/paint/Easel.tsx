/** One park to paint on, with the expert's routes over it. */
import { useMemo, useRef } from "preact/hooks";
import { Button } from "../../components/controls";
import { Figure } from "../../components/Figure";
import { Problem } from "../../components/layout";
import * as park from "../../components/park";
import { useRoom } from "../../components/size";
import { counted, signed } from "../../format";
import { useAnswer } from "../../playback";
import { announce, useAnnouncement } from "../../shell/messages";
import { cellName, type Grid, grids, groundName } from "../../state/parks";
import { world } from "../../state/store";
import { GATE, type ParkName, WALL } from "../../state/world";
import { brush, brushes, chosenBrush, edits, paint, stroke } from "./model";
import { START } from "./painting";

interface Routes {
  routes: { states: Int32Array; arrives: boolean }[];
  /** The number of starts from which no gate can be reached. */
  cut_off: number;
  value: number | null;
}

/** The height of everything on the first screen but the parks. */
const SURROUNDINGS = 285;
const PATIENT_DISCOUNT = 0.999;

export function Easel({ name }: { name: ParkName }) {
  const grid = grids[name].value;
  const { discount, terrains } = world.value;
  // Leaving the other park out spares this one a solve while that one is painted.
  const alone = { ...world.value, parks: { [name]: world.value.parks[name] } };
  const args = { world: alone, park: name, rough: stroke.value?.name === name };
  // The old routes stay through a stroke, but not over a park that has been replaced.
  const shown = useRef({ grid, replacements: 0 });
  if (grid !== shown.current.grid) {
    shown.current = { grid, replacements: shown.current.replacements + Number(!args.rough) };
  }
  const answer = useAnswer<Routes>("paint.routes", args, shown.current.replacements);
  const found = answer.value;

  const layers = useMemo(
    () => [
      park.terrain(grid),
      park.marks(grid.starts, "dot", "orange"),
      ...(found?.routes ?? []).map(({ states, arrives }) =>
        park.route(states, { arrives, color: "orange" }),
      ),
      // Routes that merge would cover each other's rings.
      ...(found?.routes ?? []).map(({ states }) => park.route([states[0]], { color: "orange" })),
    ],
    [grid, found],
  );
  const lost = found?.routes.some(({ arrives }) => !arrives);
  const verdict = found && describe(grid, found, discount);
  useAnnouncement(found?.value == null ? undefined : `Park ${name}: ${verdict}`);
  const impatient =
    lost &&
    found?.cut_off === 0 &&
    discount < PATIENT_DISCOUNT &&
    terrains.every(({ weight }) => weight < 0);

  return (
    <div class="easel" aria-busy={answer.pending}>
      <Figure
        title={`Park ${name}`}
        aside={
          <span class="note">
            {grid.height} × {grid.width} · the expert earns{" "}
            <strong class="expert" data-testid={`expert-value-${name}`}>
              {signed(found?.value)}
            </strong>
          </span>
        }
        table={() => park.cellTable(grid, {})}
      >
        <park.ParkCanvas
          grid={grid}
          label={`Park ${name}. Space paints, Shift with an arrow key paints a line, digits pick a brush`}
          testId={`park-${name}`}
          maxHeight={useRoom(SURROUNDINGS)}
          layers={layers}
          inspect={(cell) => [[groundName(grid, cell), grid.starts.includes(cell) ? "start" : ""]]}
          onStroke={(cell, stage) => {
            paint(name, cell, stage);
            if (stage === "end") queueMicrotask(() => sayPainted(grids[name].value, cell));
          }}
          onKey={pickBrush}
        />
      </Figure>
      <div class="row spread">
        <p
          class={lost ? "easel-verdict lost" : "easel-verdict"}
          data-testid={`route-${name}`}
          data-routes={found && JSON.stringify(found.routes.map(({ states }) => [...states]))}
        >
          {verdict ?? (answer.pending && "Planning…")}
        </p>
        {impatient && (
          <Button
            id="patience"
            onClick={() => edits.make({ world: { discount: PATIENT_DISCOUNT } })}
          >
            Try {PATIENT_DISCOUNT}
          </Button>
        )}
      </div>
      <Problem message={answer.error} />
    </div>
  );
}

function pickBrush(event: KeyboardEvent): void {
  const chosen = /^[1-9]$/.test(event.key) && brushes.value[Number(event.key) - 1];
  if (!chosen || event.ctrlKey || event.metaKey || event.altKey) return;
  chosenBrush.value = chosen.letter;
  announce(`${chosen.label} brush.`);
}

function sayPainted(grid: Grid, cell: number): void {
  const start = grid.starts.includes(cell) ? "a start" : "no start";
  announce(`${cellName(grid, cell)} is ${brush.value === START ? start : groundName(grid, cell)}.`);
}

function describe(grid: Grid, { routes, cut_off }: Routes, discount: number): string {
  if (!grid.cells.includes(GATE)) return "There is no gate, so no walk ever ends. Paint one.";
  if ([...grid.cells].every((letter) => letter === GATE || letter === WALL)) {
    return "There is no ground to walk on.";
  }
  if (cut_off > 0) {
    const which = cut_off === grid.starts.length ? "every start" : counted(cut_off, "start");
    return `Walls cut ${which} off from the gate.`;
  }
  const lost = routes.filter(({ arrives }) => !arrives).length;
  if (lost > 0) {
    const some = lost < routes.length ? `From ${counted(lost, "start")} the` : "The";
    return `${some} expert never heads for the gate: with a discount of ${discount}, staying is worth more.`;
  }
  const moves = routes.map(({ states }) => states.length - 1);
  const [fewest, most] = [Math.min(...moves), Math.max(...moves)];
  const sample = routes.length < grid.starts.length;
  const subject = sample
    ? `Routes from ${routes.length} of ${grid.starts.length} starts`
    : "Routes";
  const reach = routes.length === 1 ? "The route reaches" : `${subject} reach`;
  return `${reach} the gate in ${fewest < most ? `${fewest} to ` : ""}${counted(most, "move")}.`;
}
