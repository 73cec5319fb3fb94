/** Feature expectations, seen along two features: the policies found, their hull and the margin. */
import { polygonHull } from "d3-polygon";
import { useId } from "preact/hooks";
import { type Axis, type LegendEntry, Plot, type Scales } from "../../components/charts";
import { Figure, type Table } from "../../components/Figure";
import { cssColor } from "../../shell/appearance";
import { features } from "../../state/parks";
import { TALL_HEIGHT } from "../method/parts";
import { across, type MarginStep, up, zoom } from "./model";

type Point = [x: number, y: number];

const HEADROOM = 1.06;

const LEGEND: LegendEntry[] = [
  { label: "expert", color: "orange", shape: "dot" },
  { label: "policies", color: "muted", shape: "dot" },
  { label: "mixture", color: "blue", shape: "dot" },
  { label: "margin", color: "red" },
];

/** The chosen features, or the last where terrains have since been removed. */
export const hullAxes = () =>
  [across, up].map(({ value }) => Math.min(value, features.value.length - 1));

function rowsOf({ found, demonstrated: { length }, shares }: MarginStep): Float64Array[] {
  return Array.from(shares, (_, row) => found.subarray(row * length, (row + 1) * length));
}

function tableOf(step: MarginStep | undefined): Table {
  const columns = ["policy", "share", ...features.value.map(({ name }) => name)];
  if (!step) return { columns, rows: [] };
  const found = rowsOf(step).map((row, index) => [index, step.shares[index], ...row]);
  const ends = [
    ["expert", "", ...step.demonstrated],
    ["mixture", "", ...step.expected],
  ];
  return { columns, rows: [...ends, ...found] };
}

export function Hull({ step }: { step: MarginStep | undefined }) {
  const chosen = hullAxes();
  const rows = step ? [step.demonstrated, step.expected, ...rowsOf(step)] : [];
  const points = rows.map((row): Point => [row[chosen[0]], row[chosen[1]]]);
  const [x, y] = chosen.map((feature): Axis => {
    const label = `discounted steps on ${features.value[feature].name}`;
    if (!step || !zoom.value)
      return { label, include: [0, ...rows.map((row) => HEADROOM * row[feature])] };
    const gaps = chosen.map((each) => Math.abs(step.demonstrated[each] - step.expected[each]));
    const [middle, reach] = [step.demonstrated[feature], 3 * Math.max(...gaps, 0.01)];
    return { label, domain: [middle - reach, middle + reach] };
  });
  return (
    <Figure
      title="Feature expectations"
      table={() => tableOf(step)}
      caption={`Two of the ${features.value.length} features are drawn, so the expert can seem inside the shaded hull and yet lie outside it.`}
    >
      <Plot
        {...{ x, y }}
        xs={points.map(([at]) => at)}
        ys={points.map(([, at]) => at)}
        height={TALL_HEIGHT - 20}
        legend={LEGEND}
        description="The hull of the policies found, and its distance from the expert"
      >
        {(scales) => step && <Marks {...scales} points={points} shares={step.shares} />}
      </Plot>
    </Figure>
  );
}

function Marks({ x, y, points, shares }: Scales & { points: Point[]; shares: Float64Array }) {
  const clip = useId();
  const [expert, mixture, ...found] = points.map((point): Point => [x(point[0]), y(point[1])]);
  const [[left, right], [bottom, top]] = [x.range(), y.range()];
  const dot = ([cx, cy]: Point, r: number, color: string) => (
    <circle {...{ cx, cy, r }} fill={cssColor(color)} stroke={cssColor("halo")} />
  );
  const newest = found[found.length - 1];
  // The newest are numbered first, and no number is written over another or over the expert.
  const named = new Map<number, Point>([[-1, expert]]);
  for (const [index, point] of [...found.entries()].reverse()) {
    const apart = ([atX, atY]: Point) => Math.hypot(atX - point[0], atY - point[1]) > 14;
    if ([...named.values()].every(apart)) named.set(index, point);
  }
  const middle = (left + right) / 2;
  const room = zoom.value ? 0 : 16;
  return (
    <g clip-path={`url(#${clip})`}>
      <clipPath id={clip}>
        <rect
          x={left - room}
          y={top - room}
          width={right - left + 2 * room}
          height={bottom - top + 2 * room}
        />
      </clipPath>
      <polygon
        data-testid="hull"
        points={(polygonHull(found) ?? found).join(" ")}
        fill={cssColor("blue")}
        fill-opacity="0.12"
        stroke={cssColor("blue")}
        stroke-opacity="0.6"
        stroke-linejoin="round"
      />
      {found.map((point, index) => (
        <g key={index} data-testid="policy-found">
          {shares[index] > 0 && (
            <path d={`M${point}L${mixture}`} stroke={cssColor("blue")} stroke-dasharray="2 3" />
          )}
          {dot(point, 3.5, point === newest ? "ink" : "muted")}
          {named.has(index) && (
            <text
              x={point[0] + (point[0] > middle ? -6 : 6)}
              y={point[1] - 4}
              text-anchor={point[0] > middle ? "end" : "start"}
              fill={cssColor(point === newest ? "ink" : "muted")}
            >
              {index || "random walker"}
            </text>
          )}
        </g>
      ))}
      <path d={`M${mixture}L${expert}`} stroke={cssColor("red")} stroke-width="2.5" />
      {dot(expert, 6.5, "orange")}
      {dot(mixture, 4.5, "blue")}
    </g>
  );
}
