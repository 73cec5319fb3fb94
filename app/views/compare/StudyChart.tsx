import { type Axis, BarChart, LineChart, Plot } from "../../components/charts";
import { Figure, useFigureTable } from "../../components/Figure";
import { signed } from "../../format";
import { cssColor } from "../../shell/appearance";
import type { Chart, Curve } from "./report";

const HUES = ["blue", "teal", "purple", "red", "gold", "orange"];
const ROW_HEIGHT = 30;

const styleOf = ({ series }: Curve) => ({
  label: series.label,
  color: HUES[series.hue],
  dash: series.dashed ? "5 3" : undefined,
});

const levelsOf = ({ levels }: Chart) =>
  levels.map((level) => ({ ...level, color: level.label === "Expert" ? "orange" : "muted" }));

/** From the first x to the last, which a log scale would otherwise round to powers of ten. */
function spanOf({ x, curves }: Chart): [number, number] | undefined {
  const all = [...x.map(Number), ...curves.flatMap((curve) => [...curve.x])];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  return 0 <= low && low < high ? [low, high] : undefined;
}

const isPercentage = (label: string) => label.endsWith("(%)");

const axisOf = (label: string, log = false): Axis => ({
  label,
  log,
  domain: isPercentage(label) ? [0, 100] : undefined,
});

export function StudyChart({ chart, height }: { chart: Chart; height: number }) {
  const { kind, curves } = chart;
  const x = axisOf(chart.x_label, chart.log_x);
  const y = axisOf(chart.y_label, chart.log_y);
  return (
    <Figure title={chart.title}>
      {kind === "lines" && (
        <LineChart
          x={{ ...x, whole: true, domain: spanOf(chart) }}
          {...{ y, height }}
          series={curves.map((curve) => ({ ...curve, ...styleOf(curve), y: curve.mean }))}
          references={levelsOf(chart)}
        />
      )}
      {kind === "bars" && (
        <BarChart
          x={{ ...x, categories: chart.x.map(String) }}
          {...{ y, height }}
          series={curves.map((curve) => ({ ...curve, ...styleOf(curve), values: curve.mean }))}
        />
      )}
      {kind === "rows" && <Rows chart={chart} least={height} />}
    </Figure>
  );
}

/** One number a series: a dot, its interval and its value. */
function Rows({ chart, least }: { chart: Chart; least: number }) {
  const rows = chart.curves.map((curve) => ({
    ...styleOf(curve),
    mean: curve.mean[0],
    low: curve.low[0],
    high: curve.high[0],
  }));
  const levels = levelsOf(chart).map((level) => ({ ...level, dash: "2 3" }));
  useFigureTable(() => ({
    columns: ["series", chart.x_label, "low", "high"],
    rows: rows.map(({ label, mean, low, high }) => [label, mean ?? "", low ?? "", high ?? ""]),
  }));
  const digits = isPercentage(chart.x_label) ? 0 : 2;
  const summary = rows.map(({ label, mean }) => `${label} ${signed(mean, digits)}`).join(", ");
  return (
    <Plot
      x={axisOf(chart.x_label)}
      y={{ label: "", categories: rows.map(({ label }) => label).reverse() }}
      xs={[
        ...rows.flatMap(({ mean, low, high }) => [mean, low, high]),
        ...levels.map(({ value }) => value),
      ]}
      legend={levels.map((level) => ({ ...level, label: `${level.label} ${signed(level.value)}` }))}
      height={Math.max(least, ROW_HEIGHT * rows.length + 55)}
      description={`${chart.x_label}: ${summary}`}
    >
      {({ x, y }) => (
        <>
          {levels.map(({ label, value, color, dash }) => (
            <path
              key={label}
              d={`M${x(value)} ${y.range()[0]}V${y.range()[1]}`}
              stroke={cssColor(color)}
              stroke-width="1.25"
              stroke-dasharray={dash}
            />
          ))}
          {rows.map(({ label, color, mean, low, high }, place) => {
            if (!Number.isFinite(mean)) return null;
            const [left, right] = x.range();
            return (
              <g key={label} transform={`translate(0 ${y(rows.length - 1 - place)})`}>
                {Number.isFinite(low) && (
                  <path
                    d={`M${x(low)} 0H${x(high)}`}
                    stroke={cssColor(color)}
                    stroke-width="6"
                    opacity="0.3"
                  />
                )}
                <circle cx={x(mean)} r="4" fill={cssColor(color)} />
                <text
                  x={Math.min(Math.max(x(mean), left + 22), right - 14)}
                  y="-8"
                  text-anchor="middle"
                  fill={cssColor("ink")}
                  stroke={cssColor("paper")}
                  stroke-width="3"
                  paint-order="stroke"
                >
                  {signed(mean, digits)}
                </text>
              </g>
            );
          })}
        </>
      )}
    </Plot>
  );
}
