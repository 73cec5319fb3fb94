/** The likelihood over two chosen weights, with the optimiser's path on it. */
import { contours } from "d3-contour";
import { line } from "d3-shape";
import { useMemo, useRef } from "preact/hooks";
import { Plot, type Scales } from "../../components/charts";
import { Select } from "../../components/controls";
import { Figure } from "../../components/Figure";
import { extent } from "../../components/park";
import { useInView } from "../../components/size";
import { brief } from "../../format";
import { useJob, useSettled } from "../../playback";
import { cssColor } from "../../shell/appearance";
import { features } from "../../state/parks";
import { evidence, learn, runs } from "./model";

interface Heights {
  xs: Float64Array;
  ys: Float64Array;
  /** The log-likelihood of a move, row by row. */
  heights: Float64Array;
}

const across = learn.field("across");
const up = learn.field("up");

function chosenPair(): [number, number] {
  const count = features.value.length;
  const first = Math.min(across.value, count - 1);
  return [first, up.value < count && up.value !== first ? up.value : (first + 1) % count];
}

export function Surface({ wanted }: { wanted: boolean }) {
  const playback = runs.value.chosen;
  const pair = chosenPair();
  const path = pair.map((index) => playback.steps.value.map(({ weights }) => weights[index]));
  const { holder, drawn, progress, error } = useSurface(wanted, pair, path);
  const names = pair.map((index) => features.value[index].name);
  const options = features.value.map(({ name }, index) => [index, name] as const);
  const [x, y] = [drawn?.xs, drawn?.ys].map((ends, axis) => ({
    label: `${names[axis]} weight`,
    domain: ends && extent([...ends, ...path[axis]]),
  }));
  const now = playback.current.value?.weights;
  // Choosing the other axis's weight swaps the two.
  const choose = (next: number[]) =>
    learn.patch(
      next[0] === next[1] ? { across: pair[1], up: pair[0] } : { across: next[0], up: next[1] },
    );
  return (
    <div ref={holder} class="learn-surface">
      <Figure
        title="Likelihood over two weights"
        aside={progress !== undefined && <progress aria-label="Drawing" value={progress} />}
        table={() => tableOf(names, drawn)}
        caption={
          error ??
          (drawn &&
            `The other weights are held as at iteration ${drawn.index}. The top band reaches a log-likelihood of ${brief(extent(drawn.heights)[1])} a move.`)
        }
      >
        <Plot
          {...{ x, y }}
          xs={path[0]}
          ys={path[1]}
          height={300}
          description={`The likelihood over the weights of ${names.join(" and ")}`}
          legend={[
            { label: "likelier", color: "heat-high", shape: "box" },
            { label: "less likely", color: "heat-low", shape: "box" },
            { label: "optimiser", color: "ink" },
          ]}
        >
          {(scales) => (
            <>
              {drawn && <Bands surface={drawn} {...scales} />}
              <path
                d={line<number>(scales.x, (_, at) => scales.y(path[1][at]))(path[0]) ?? ""}
                fill="none"
                stroke={cssColor("ink")}
                stroke-width="1.75"
                stroke-linejoin="round"
              />
              {now && (
                <circle
                  cx={scales.x(now[pair[0]])}
                  cy={scales.y(now[pair[1]])}
                  r="4.5"
                  fill={cssColor("halo")}
                  stroke={cssColor("ink")}
                  stroke-width="2"
                />
              )}
            </>
          )}
        </Plot>
      </Figure>
      <div class="field-pair">
        <Select
          id="across"
          label="Across"
          value={pair[0]}
          options={options}
          onChange={(index) => choose([index, pair[1]])}
        />
        <Select
          id="up"
          label="Up"
          value={pair[1]}
          options={options}
          onChange={(index) => choose([pair[0], index])}
        />
      </div>
    </div>
  );
}

/** A surface takes hundreds of solves, so it is redrawn only when in view and the run is at rest. */
function useSurface(wanted: boolean, pair: number[], path: number[][]) {
  const playback = runs.value.chosen;
  const [holder, inView] = useInView<HTMLDivElement>();
  const resting = useSettled(playback.playing.value ? undefined : playback.shown.value, 200);
  const { result, progress, error } = useJob<Heights>(
    "unknowns.surface",
    wanted && inView && resting
      ? {
          ...evidence.value,
          weights: Array.from(resting.step.weights),
          pair,
          ranges: path.map((weights) => extent(weights)),
        }
      : undefined,
  );
  // The last surface stays while the run moves on; its caption names the step that it belongs to.
  const subject = useMemo(() => ({}), [evidence.value, playback, wanted, ...pair]);
  const kept = useRef<(Heights & { index: number; subject: object }) | undefined>(undefined);
  if (result && resting && result.heights !== kept.current?.heights) {
    kept.current = { ...result, index: resting.index, subject };
  }
  return {
    holder,
    progress,
    error,
    drawn: kept.current?.subject === subject ? kept.current : undefined,
  };
}

const BANDS = 10;

function Bands({ surface: { xs, ys, heights }, x, y }: Scales & { surface: Heights }) {
  const bands = useMemo(() => {
    // Poor weights are very poor. Spacing the bands by ratio keeps some of them near the top.
    const levels = Array.from(heights, (height) => -Math.log(Math.max(-height, 1e-6)));
    const [low, high] = extent(levels);
    const steps = Array.from({ length: BANDS }, (_, band) => low + ((high - low) * band) / BANDS);
    return contours().size([xs.length, ys.length]).thresholds(steps)(levels);
  }, [heights]);
  // A contour's coordinates put sample i at i + ½.
  const along = (ends: Float64Array, at: number) =>
    ends[0] + Math.max(0, Math.min(at - 0.5, ends.length - 1)) * (ends[1] - ends[0]);
  const outline = line<number[]>(
    ([column]) => x(along(xs, column)),
    ([, row]) => y(along(ys, row)),
  ).digits(1);
  return (
    <g stroke={cssColor("paper")} stroke-width="0.5" fill-rule="evenodd">
      {bands.map(({ coordinates }, band) => (
        <path
          key={band}
          d={coordinates.flat().map(outline).join("")}
          fill={shade(band / (BANDS - 1))}
        />
      ))}
    </g>
  );
}

function shade(share: number): string {
  const end = cssColor(share < 0.5 ? "heat-low" : "heat-high");
  return `color-mix(in srgb, ${end} ${Math.abs(200 * share - 100)}%, ${cssColor("heat-middle")})`;
}

function tableOf(names: string[], surface: Heights | undefined) {
  const { xs = [], ys = [], heights = [] } = surface ?? {};
  return {
    columns: [...names, "log-likelihood per move"],
    rows: Array.from(heights, (height, at) => [
      xs[at % xs.length],
      ys[Math.floor(at / xs.length)],
      height,
    ]),
  };
}
