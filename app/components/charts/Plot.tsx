/** The frame of every chart: axes, grid and legend, all in one SVG so that it can be saved whole. */
import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { cssColor } from "../../shell/appearance";
import { useWidth } from "../size";
import {
  FONT_SIZE,
  LONGEST_SLANT,
  layOutLegend,
  shorten,
  slantedRoom,
  textWidth,
  ticksOf,
} from "./labels";
import "./charts.css";

export interface Axis {
  label: string;
  log?: boolean;
  /** Fixes the range. Otherwise it follows the data, rounded outwards. */
  domain?: [number, number];
  /** Values that the range must hold besides the data, such as 0. */
  include?: number[];
  /** Only whole numbers get ticks. */
  whole?: boolean;
  /** Names for the positions 0, 1, 2 …, in place of numbers. */
  categories?: string[];
  /** Of those, only every so many are written. */
  every?: number;
}

export interface LegendEntry {
  label: string;
  color: string;
  shape?: "line" | "box" | "dot";
  /** An SVG dash array. */
  dash?: string;
}

export type Scale = ScaleContinuousNumeric<number, number>;

export interface Scales {
  x: Scale;
  y: Scale;
}

interface Props {
  x: Axis;
  y: Axis;
  /** The values that each axis must hold. */
  xs?: number[];
  ys?: number[];
  legend: LegendEntry[];
  height?: number;
  /** What a screen reader is told. */
  description: string;
  /** Told the x under the pointer, or nothing once it has left. */
  onHover?: (x: number | undefined) => void;
  children: (scales: Scales) => ComponentChildren;
}

const TALLEST_LEGEND = 30;
const USUAL_MARGINS = 55;

export const drawable = (axis: Axis, value: number) =>
  Number.isFinite(value) && (!axis.log || value > 0);

function scaleOf(axis: Axis, data: number[], tickCount: number): Scale {
  const scale: Scale = axis.log ? scaleLog() : scaleLinear();
  if (axis.categories) return scale.domain([-0.5, axis.categories.length - 0.5]);
  if (axis.domain) return scale.domain(axis.domain);
  const values = data.concat(axis.include ?? []).filter((value) => drawable(axis, value));
  if (values.length === 0) return scale.domain(axis.log ? [0.1, 10] : [0, 1]);
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const flat = high - low <= 1e-9 * Math.abs(high);
  const room = Math.abs(high) / 2 || 1;
  // Rounding more finely than the ticks leaves less of a small chart empty.
  return scale.domain(flat ? [low - room, high + room] : [low, high]).nice(2 * tickCount);
}

export function Plot(props: Props) {
  const { legend, description, onHover, children } = props;
  const [frame, width] = useWidth<HTMLDivElement>();
  const keys = layOutLegend(legend, width);
  // A long legend makes the chart taller, where it would otherwise leave no room for the data.
  const height = (props.height ?? 170) + (width && Math.max(0, keys.height - TALLEST_LEGEND));
  const drop = slantedRoom(props.x, width - USUAL_MARGINS);
  const [top, bottom] = [keys.height + 7, height - 31 - drop];
  const yCount = Math.max(4, Math.round((bottom - top) / 36));
  const y = scaleOf(props.y, props.ys ?? [], yCount).range([bottom, top]);
  const yTicks = ticksOf(props.y, y, yCount);
  const left = 21 + Math.max(16, ...yTicks.map(({ text }) => textWidth(text)));
  const xCount = Math.max(2, Math.round((width - 10 - left) / 60));
  const x = scaleOf(props.x, props.xs ?? [], xCount);
  const xTicks = ticksOf(props.x, x, xCount);
  const overhang = props.x.categories ? 0 : textWidth(xTicks.at(-1)?.text ?? "") / 2 + 2;
  const right = width - Math.max(10, overhang);
  x.range([left, right]);
  const keyed = legend.map(({ label, color, shape, dash }) => [label, color, shape, dash]);
  // The frame seldom changes from one step of a run to the next.
  const axes = useMemo(
    () => (
      <>
        {keys.placed.map(({ entry, ...at }) => (
          <LegendKey key={entry.label} {...entry} {...at} />
        ))}
        {yTicks.map(({ value, text }) => (
          <g key={value} transform={`translate(0 ${y(value)})`}>
            <line x1={left} x2={right} stroke={cssColor("rule")} />
            <text x={left - 5} dy="0.34em" text-anchor="end">
              {text}
            </text>
          </g>
        ))}
        {xTicks.map(({ value, text }) => (
          <g key={value} transform={`translate(${x(value)} ${bottom})`}>
            <line y2="3" stroke={cssColor("edge")} />
            {drop ? (
              <text transform="translate(3 9) rotate(-55)" text-anchor="end">
                {shorten(text, LONGEST_SLANT)}
              </text>
            ) : (
              <text y="14" text-anchor="middle">
                {text}
              </text>
            )}
          </g>
        ))}
        <path d={`M${left} ${top}V${bottom}H${right}`} fill="none" stroke={cssColor("edge")} />
        <text x={(left + right) / 2} y={height - 3} text-anchor="middle">
          {props.x.label}
        </text>
        <text transform={`translate(10 ${(top + bottom) / 2}) rotate(-90)`} text-anchor="middle">
          {props.y.label}
        </text>
      </>
    ),
    [JSON.stringify([props.x, props.y, x.domain(), y.domain(), keyed, width, height])],
  );
  return (
    <div ref={frame} class="chart-frame" style={{ height: `${height}px` }}>
      {width > 0 && (
        <svg
          class="chart"
          {...{ width, height }}
          viewBox={`0 0 ${width} ${height}`}
          role="img"
          font-size={FONT_SIZE}
          fill={cssColor("muted")}
          onPointerMove={(event) =>
            onHover?.(x.invert(event.clientX - event.currentTarget.getBoundingClientRect().left))
          }
          onPointerLeave={() => onHover?.(undefined)}
        >
          <title>{description}</title>
          {axes}
          {children({ x, y })}
        </svg>
      )}
    </div>
  );
}

function LegendKey({ label, color, shape, dash, x, y }: LegendEntry & { x: number; y: number }) {
  const paint = cssColor(color);
  return (
    <g transform={`translate(${x} ${y})`}>
      {shape === "box" || shape === "dot" ? (
        <rect
          x="3"
          y="-4.5"
          width="9"
          height="9"
          rx={shape === "dot" ? 5 : 1.5}
          fill={paint}
          stroke={cssColor("edge")}
          stroke-width="0.5"
        />
      ) : (
        <line x2="13" stroke={paint} stroke-width="2" stroke-dasharray={dash} />
      )}
      <text x="17" dy="0.34em">
        {label}
      </text>
    </g>
  );
}
