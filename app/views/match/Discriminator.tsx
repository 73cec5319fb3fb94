import * as park from "../../components/park";
import { SYMBOL_SIZE } from "../../components/park/scene";
import { brief, percent } from "../../format";
import { grids, isOpen } from "../../state/parks";
import { MapFigure } from "../method/parts";
import { discriminator, type GailStep } from "./model";

type Maps = GailStep["maps"];

const SHADES = ["orange", "paper", "blue"];
const DIRECTIONS = ["north", "east", "south", "west"];

/** A cell's corners from the north-west, clockwise: a move's wedge spans one and the next. */
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** A verdict on a move that nobody makes costs nobody anything, so it is drawn faint. */
function strengths(amounts: Float32Array): Float32Array {
  const common = park.extent(amounts)[1] / 4;
  return amounts.map((amount) => Math.min(1, Math.sqrt(amount / common)));
}

function byCell({ by_cell, visits, demonstrated }: Maps): park.Layer {
  const grid = grids.A.value;
  const both = visits.slice(0, grid.cells.length).map((own, cell) => own + demonstrated[cell]);
  const shades = strengths(both).map((strength, cell) => 0.5 + strength * (by_cell[cell] - 0.5));
  return park.heat(park.withoutWalls(grid, shades), { range: [0, 1], colors: SHADES });
}

/** Each cell in four wedges, one for each move. Cells too small for that get one colour. */
function byMove(maps: Maps): park.Layer {
  const grid = grids.A.value;
  return (scene) => {
    if (scene.size < SYMBOL_SIZE) return byCell(maps)(scene);
    const { context } = scene;
    const half = scene.size / 2 - 0.5;
    park.drawLayers(scene, [park.veil(0.55)]);
    const made = maps.made.subarray(0, grid.cells.length * CORNERS.length);
    for (const [move, strength] of strengths(made).entries()) {
      const [cell, action] = [Math.floor(move / CORNERS.length), move % CORNERS.length];
      const lean = strength * (2 * maps.by_move[move] - 1);
      if (!isOpen(grid, cell) || !(Math.abs(lean) > 0.01)) continue;
      const [x, y] = park.centre(scene, cell);
      context.beginPath();
      context.moveTo(x, y);
      for (const [dx, dy] of [CORNERS[action], CORNERS[(action + 1) % CORNERS.length]]) {
        context.lineTo(x + dx * half, y + dy * half);
      }
      context.fillStyle = scene.color(lean < 0 ? "orange" : "blue");
      context.globalAlpha = Math.abs(lean);
      context.fill();
    }
  };
}

export function Discriminator({ maps }: { maps: Maps | undefined }) {
  const grid = grids.A.value;
  const ground = park.parkFacts(grid);
  const wedges = discriminator.value === "move";
  function inspect(cell: number): park.Fact[] {
    if (!maps || !isOpen(grid, cell)) return ground(cell);
    const moves = DIRECTIONS.map(
      (name, action): park.Fact => [
        `going ${name}`,
        percent(maps.by_move[cell * DIRECTIONS.length + action]),
      ],
    );
    return [
      ...ground(cell),
      ["Taken for learner", percent(maps.by_cell[cell])],
      ...moves,
      ["Learner’s reward", brief(maps.rewards[cell])],
    ];
  }
  return (
    <MapFigure
      title="The discriminator"
      testId="discriminator"
      columns={{ "chance of being the learner’s": maps?.by_cell }}
      layers={[maps && (wedges ? byMove : byCell)(maps), park.gates(grid)]}
      inspect={inspect}
    >
      <div class="legend">
        <park.HeatKey label="Chance that it is the learner:" range={[0, 1]} colors={SHADES} />
      </div>
      <p>
        Orange draws the learner in, and blue drives it out.{" "}
        {wedges ? "Each wedge is a move; rare ones are faint." : "Seldom visited cells are faint."}
      </p>
    </MapFigure>
  );
}
