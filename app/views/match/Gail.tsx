import { LineChart } from "../../components/charts";
import { Choice, Slider } from "../../components/controls";
import { Figure } from "../../components/Figure";
import { Group } from "../../components/layout";
import * as park from "../../components/park";
import { SYMBOL_SIZE } from "../../components/park/scene";
import { brief, fixed, percent } from "../../format";
import { PlaybackBar } from "../../playback";
import { MAX_SAMPLES } from "../../state/match";
import { grids, isOpen } from "../../state/parks";
import {
  bound,
  Count,
  CURVE_HEIGHT,
  Explainer,
  MapFigure,
  Stage,
  ValueCurve,
} from "../method/parts";
import { ITERATIONS, VisitsMap } from "./figures";
import { discriminator, type GailStep, gail, gailSamples, occupancy, stepSize } from "./model";

const GAME = [
  String.raw`\min_{\class{learner}{\pi}} \max_C \; \class{learner}{\mathbb{E}_\pi} [\log C] + \class{expert}{\mathbb{E}_E} [\log (1 - C)]`,
  String.raw`r(s, a) = -\log C(s, a)`,
];

export function Gail() {
  const step = gail.current.value;
  const [points, marker] = [gail.steps.value, gail.shown.value?.index];
  const sampled = occupancy.value === "sampled";
  return (
    <>
      <PlaybackBar playback={gail} describe={describe} />
      <Stage>
        <Discriminator maps={step?.maps} />
        <VisitsMap
          title="The learner’s visits"
          who="learner"
          step={step}
          layer={step?.maps.walks && park.trails(step.maps.walks, "blue", 0.12)}
        >
          {sampled ? "Counted from the walks it took this step." : "Worked out exactly."}
        </VisitsMap>
        <Figure
          title="Jensen–Shannon divergence"
          aside={
            <span class="note" data-testid="divergence">
              {fixed(step?.divergence, 3)}
            </span>
          }
        >
          <LineChart
            x={ITERATIONS}
            y={{ label: "nats", include: [0] }}
            {...{ marker, height: CURVE_HEIGHT }}
            series={[
              {
                label: "between learner and expert",
                color: "red",
                y: points.map(({ divergence }) => divergence),
              },
            ]}
          />
        </Figure>
        <ValueCurve
          x={ITERATIONS}
          marker={marker}
          series={[{ label: "learner", color: "blue", y: points.map(({ value }) => value) }]}
        />
      </Stage>
      <Explainer tex={GAME}>
        Two players take turns. The discriminator <i>C</i> learns to guess whether a move was the
        learner’s, and the learner is paid for moves that pass as the expert’s. Where their visits
        come to agree, <i>C</i> fades to a coin toss. It judges places, not kinds of ground, so
        there is no reward to take to park B.
      </Explainer>
    </>
  );
}

const describe = ({ divergence, value }: GailStep) =>
  `Divergence ${brief(divergence)}. True value ${fixed(value)}.`;

const SHADES = ["orange", "paper", "blue"];
const DIRECTIONS = ["north", "east", "south", "west"];

/** A cell's corners from the north-west, clockwise: a move's wedge spans one and the next. */
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** Each cell in four wedges, one for each move. Cells too small for that get one colour. */
function verdicts({ by_cell, by_move }: GailStep["maps"], byMove: boolean): park.Layer {
  const grid = grids.A.value;
  const whole = park.heat(park.withoutWalls(grid, by_cell), {
    range: [0, 1],
    colors: SHADES,
    opacity: 0.75,
  });
  return (scene) => {
    if (!byMove || scene.size < SYMBOL_SIZE) return whole(scene);
    const { context } = scene;
    const half = scene.size / 2 - 0.5;
    park.drawLayers(scene, [park.veil(0.6)]);
    for (let cell = 0; cell < grid.cells.length; cell++) {
      if (!isOpen(grid, cell)) continue;
      const [x, y] = park.centre(scene, cell);
      for (const action of CORNERS.keys()) {
        const lean = 2 * by_move[cell * CORNERS.length + action] - 1;
        context.beginPath();
        context.moveTo(x, y);
        for (const [dx, dy] of [CORNERS[action], CORNERS[(action + 1) % CORNERS.length]]) {
          context.lineTo(x + dx * half, y + dy * half);
        }
        context.fillStyle = scene.color(lean < 0 ? "orange" : "blue");
        context.globalAlpha = 0.75 * Math.abs(lean);
        context.fill();
      }
    }
  };
}

function Discriminator({ maps }: { maps: GailStep["maps"] | undefined }) {
  const grid = grids.A.value;
  const ground = park.parkFacts(grid);
  function inspect(cell: number): park.Fact[] {
    if (!maps || !isOpen(grid, cell)) return ground(cell);
    return [
      ...ground(cell),
      ["Taken for learner", percent(maps.by_cell[cell])],
      ...DIRECTIONS.map(
        (name, action): park.Fact => [
          `going ${name}`,
          percent(maps.by_move[cell * DIRECTIONS.length + action]),
        ],
      ),
      ["Learner’s reward", brief(maps.rewards[cell])],
    ];
  }
  return (
    <MapFigure
      title="The discriminator"
      testId="discriminator"
      columns={{ "chance of being the learner’s": maps?.by_cell }}
      layers={[maps && verdicts(maps, discriminator.value === "move"), park.gates(grid)]}
      inspect={inspect}
    >
      <div class="legend">
        <park.HeatKey label="Chance that it is the learner:" range={[0, 1]} colors={SHADES} />
      </div>
      <p>
        Orange draws the learner in; blue drives it out.
        {discriminator.value === "move" && " Each wedge is the move toward that side."}
      </p>
    </MapFigure>
  );
}

export function GailControls() {
  return (
    <Group title="The game">
      <Choice
        id="occupancy"
        label="Visits"
        {...bound(occupancy)}
        options={[
          ["exact", "Exact"],
          ["sampled", "Sampled"],
        ]}
      />
      {occupancy.value === "sampled" && (
        <Count
          id="samples"
          label="Samples a turn"
          min={1}
          max={MAX_SAMPLES}
          {...bound(gailSamples)}
        />
      )}
      <div class="sliders">
        <Slider
          id="rate"
          label="Rate"
          min={0.05}
          max={2}
          step={0.05}
          digits={2}
          {...bound(stepSize)}
        />
      </div>
      <Choice
        id="discriminator"
        label="Show"
        {...bound(discriminator)}
        options={[
          ["move", "Each move"],
          ["cell", "Each cell"],
        ]}
      />
    </Group>
  );
}
