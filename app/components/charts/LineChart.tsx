import { area, line } from "d3-shape";
import { useState } from "preact/hooks";
import { brief } from "../../format";
import { cssColor } from "../../shell/appearance";
import { type Table, useFigureTable } from "../Figure";
import { type Axis, drawable, type LegendEntry, Plot, type Scales } from "./Plot";

export interface Series {
  label: string;
  /** A colour token. */
  color: string;
  y: ArrayLike<number>;
  /** By default 0, 1, 2 … */
  x?: ArrayLike<number>;
  /** The two edges of a band around the line. */
  low?: ArrayLike<number>;
  high?: ArrayLike<number>;
  /** An SVG dash array, such as "5 3". */
  dash?: string;
  /** A dot on each point, with the line or in place of it. */
  dots?: boolean | "only";
  /** Drawn thin and pale, and left out of the legend: an earlier run, say. */
  faint?: boolean;
}

/** A level to compare with, such as the expert's value. */
interface Reference {
  label: string;
  value: number;
  color?: string;
}

interface Props {
  x: Axis;
  y: Axis;
  series: Series[];
  references?: Reference[];
  /** The x that is being shown elsewhere: a rule, and a dot on each line. */
  marker?: number;
  /** In place of the legend made from the series and references. */
  legend?: LegendEntry[];
  height?: number;
}

const REFERENCE_DASH = "2 3";

const xsOf = (series: Series) => Array.from(series.x ?? Array.from(series.y).keys());

export function LineChart({ x, y, series, references = [], marker, legend, height }: Props) {
  const [hovered, setHovered] = useState<number>();
  useFigureTable(() => tableOf(x, y, series));
  const xs = series.flatMap(xsOf);
  const ys = series.flatMap(({ y, low = [], high = [] }) => [y, low, high].flatMap(toArray));
  const keys = legend ?? [
    ...series
      .filter(({ faint }) => !faint)
      .map((each): LegendEntry => ({ ...each, shape: each.dots === "only" ? "dot" : "line" })),
    ...references.map(({ label, color = "muted" }) => ({ label, color, dash: REFERENCE_DASH })),
  ];
  const nearest = (to: number) =>
    xs.reduce((best, at) => (Math.abs(at - to) < Math.abs(best - to) ? at : best), xs[0]);
  return (
    <div class="chart-holder">
      <Plot
        {...{ x, y, xs, height }}
        ys={ys.concat(references.map(({ value }) => value))}
        legend={keys}
        description={`${y.label} against ${x.label}`}
        onHover={(at) => setHovered(at === undefined ? at : nearest(at))}
      >
        {(scales) => (
          <>
            {references
              .filter(({ value }) => drawable(y, value))
              .map(({ label, value, color = "muted" }) => (
                <path
                  key={label}
                  d={`M${scales.x.range()[0]} ${scales.y(value)}H${scales.x.range()[1]}`}
                  stroke={cssColor(color)}
                  stroke-width="1.25"
                  stroke-dasharray={REFERENCE_DASH}
                />
              ))}
            {xs.length > 0 && <Rule at={hovered ?? marker} {...scales} />}
            {series.map((each) => (
              <Curve
                key={each.label}
                series={each}
                marker={hovered ?? marker}
                shown={(at, value) => drawable(x, at) && drawable(y, value)}
                {...scales}
              />
            ))}
          </>
        )}
      </Plot>
      {hovered !== undefined && <Readout axis={x} at={hovered} series={series} />}
    </div>
  );
}

const toArray = (values: ArrayLike<number>) => Array.from(values);

function Rule({ at, x, y }: Scales & { at: number | undefined }) {
  if (at === undefined) return null;
  return <path d={`M${x(at)} ${y.range()[0]}V${y.range()[1]}`} stroke={cssColor("edge")} />;
}

interface CurveProps extends Scales {
  series: Series;
  marker: number | undefined;
  shown: (x: number, y: number) => boolean;
}

function Curve({ series, marker, shown, x, y }: CurveProps) {
  const { low, high, faint, dots } = series;
  const xs = xsOf(series);
  const color = cssColor(series.color);
  const curve = line<number>(x, (_, index) => y(series.y[index]))
    .defined((at, index) => shown(at, series.y[index]))
    .digits(1);
  const band =
    low &&
    high &&
    area<number>(
      x,
      (_, index) => y(low[index]),
      (_, index) => y(high[index]),
    ).defined((at, index) => shown(at, low[index]) && shown(at, high[index]));
  const dotted = [...xs.keys()].filter(
    (index) =>
      (dots || xs.length === 1 || (xs[index] === marker && !faint)) &&
      shown(xs[index], series.y[index]),
  );
  return (
    <g fill={color} opacity={faint ? 0.55 : 1}>
      {band && <path d={band(xs) ?? ""} opacity="0.16" />}
      {dots !== "only" && (
        <path
          d={curve(xs) ?? ""}
          fill="none"
          stroke={color}
          stroke-width={faint ? 1.25 : 1.9}
          stroke-linejoin="round"
          stroke-dasharray={series.dash}
        />
      )}
      {dotted.map((index, place) => (
        <circle key={place} cx={x(xs[index])} cy={y(series.y[index])} r="3" />
      ))}
    </g>
  );
}

function Readout({ axis, at, series }: { axis: Axis; at: number; series: Series[] }) {
  return (
    <div class="chart-readout" aria-hidden="true">
      <strong>
        {axis.label} {Number.isInteger(at) ? at : brief(at)}
      </strong>
      {series.map((each) => {
        const value = each.y[xsOf(each).indexOf(at)];
        return (
          value !== undefined && (
            <span key={each.label}>
              <i style={{ background: cssColor(each.color) }} />
              {each.label} <b>{brief(value)}</b>
            </span>
          )
        );
      })}
    </div>
  );
}

function tableOf(x: Axis, y: Axis, series: Series[]): Table {
  const banded = series.some(({ low }) => low);
  return {
    columns: ["series", x.label, y.label, ...(banded ? ["low", "high"] : [])],
    rows: series.flatMap((each) =>
      xsOf(each).map((at, index) => [
        each.label,
        at,
        each.y[index],
        ...(banded ? [each.low?.[index] ?? "", each.high?.[index] ?? ""] : []),
      ]),
    ),
  };
}
