import { brief } from "../../format";
import { cssColor } from "../../shell/appearance";
import { useFigureTable } from "../Figure";
import { type Axis, Plot } from "./Plot";

interface Bars {
  label: string;
  color: string;
  /** One for each category. */
  values: ArrayLike<number>;
  /** The ends of an interval drawn on each bar. */
  low?: ArrayLike<number>;
  high?: ArrayLike<number>;
}

interface Props {
  x: Axis & { categories: string[] };
  y: Axis;
  series: Bars[];
  /** Each category has a bar in one series only, so it takes the middle. */
  single?: boolean;
  height?: number;
}

/** Bars from zero, side by side in each category. */
export function BarChart({ x, y, series, single, height }: Props) {
  const { categories } = x;
  const columns = series.flatMap(({ label, values, low, high }) => [
    { label, values },
    ...(low ? [{ label: `${label}: low`, values: low }] : []),
    ...(high ? [{ label: `${label}: high`, values: high }] : []),
  ]);
  useFigureTable(() => ({
    columns: [x.label, ...columns.map(({ label }) => label)],
    rows: categories.map((name, index) => [
      name,
      ...columns.map(({ values }) => values[index] ?? ""),
    ]),
  }));
  const ys = series.flatMap(({ values, low = [], high = [] }) =>
    [values, low, high].flatMap((part) => Array.from(part)),
  );
  return (
    <Plot
      {...{ x, y, height }}
      ys={[0, ...ys]}
      legend={series.map(({ label, color }) => ({ label, color, shape: "box" }))}
      description={`${y.label} by ${x.label}`}
    >
      {(scales) => {
        const abreast = single ? 1 : series.length;
        const width = Math.min(34, (0.74 * (scales.x(1) - scales.x(0))) / abreast);
        return series.flatMap(({ label, color, values, low, high }, place) =>
          categories.map((name, index) => {
            if (!Number.isFinite(values[index])) return null;
            const middle = scales.x(index) + ((place % abreast) - (abreast - 1) / 2) * width;
            const [zero, end] = [scales.y(0), scales.y(values[index])];
            const ends = low && high && [scales.y(low[index]), scales.y(high[index])];
            return (
              <g key={`${label} ${name}`}>
                <rect
                  x={middle - width / 2 + 0.5}
                  y={Math.min(zero, end)}
                  width={Math.max(width - 1, 0.5)}
                  height={Math.max(Math.abs(zero - end), 0.75)}
                  rx="1.5"
                  fill={cssColor(color)}
                >
                  <title>{`${name}, ${label}: ${brief(values[index])}`}</title>
                </rect>
                {ends?.every(Number.isFinite) && (
                  <path
                    d={`M${middle - 4} ${ends[0]}h8m-4 0V${ends[1]}m-4 0h8`}
                    fill="none"
                    stroke={cssColor("ink")}
                    stroke-width="1.4"
                  />
                )}
              </g>
            );
          }),
        );
      }}
    </Plot>
  );
}
