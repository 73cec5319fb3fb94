import * as park from "../../components/park";
import { brief, percent } from "../../format";
import { grids, isOpen } from "../../state/parks";
import { MapFigure } from "../method/parts";
import { discriminator, type GailStep } from "./model";

type Maps = GailStep["maps"];

const SHADES = ["orange", "paper", "blue"];
const { DIRECTIONS, MOVES } = park;

/** An arrowhead's corners, in cells from the centre: along its move, and across it. */
const ARROWHEAD = [
  [0.17, -0.17],
  [0.45, 0],
  [0.17, 0.17],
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
  return park.heat(park.withoutWalls(grid, shades), {
    range: [0, 1],
    colors: SHADES,
    opacity: 0.78,
  });
}

/** An arrowhead for each move. Cells too small for that get one colour. */
function byMove(maps: Maps): park.Layer {
  const grid = grids.A.value;
  return (scene) => {
    if (scene.size < park.SYMBOL_SIZE) return byCell(maps)(scene);
    const { context, size } = scene;
    park.drawLayers(scene, [park.veil(0.35)]);
    const made = maps.made.subarray(0, grid.cells.length * MOVES.length);
    for (const [move, strength] of strengths(made).entries()) {
      const cell = Math.floor(move / MOVES.length);
      const lean = strength * (2 * maps.by_move[move] - 1);
      if (!isOpen(grid, cell) || !(Math.abs(lean) > 0.01)) continue;
      const [[x, y], [dx, dy]] = [park.centre(scene, cell), MOVES[move % MOVES.length]];
      context.beginPath();
      for (const [along, across] of ARROWHEAD) {
        context.lineTo(
          x + size * (dx * along - dy * across),
          y + size * (dy * along + dx * across),
        );
      }
      context.fillStyle = scene.color(lean < 0 ? "orange" : "blue");
      context.globalAlpha = Math.abs(lean) ** 0.6;
      context.fill();
    }
  };
}

export function Discriminator({ maps }: { maps: Maps | undefined }) {
  const grid = grids.A.value;
  const ground = park.parkFacts(grid);
  const eachMove = discriminator.value === "move";
  function inspect(cell: number): park.Fact[] {
    if (!maps || !isOpen(grid, cell)) return ground(cell);
    const moves = DIRECTIONS.map(
      (name, action): park.Fact => [
        `going ${name.toLowerCase()}`,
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
      layers={[maps && (eachMove ? byMove : byCell)(maps), park.landmarks(grid)]}
      inspect={inspect}
    >
      <div class="legend">
        <park.HeatKey label="Chance that it is the learner’s:" range={[0, 1]} colors={SHADES} />
      </div>
      <p>Orange pays the learner well. Rare {eachMove ? "moves" : "visits"} are faint.</p>
    </MapFigure>
  );
}
