import type { ComponentChildren } from "preact";
import { brief } from "../../format";
import { cssColor } from "../../shell/appearance";
import { features, grids, lookOf } from "../../state/parks";
import { WALL } from "../../state/world";
import { PATTERNS } from "./ground";
import { HEAT_COLORS } from "./layers";
import "./park.css";

/** One cell of the ground with this letter. */
export function Swatch({ letter }: { letter: string }) {
  const look = lookOf(letter, grids.A.value.terrains);
  return (
    <svg class="swatch" viewBox="0 0 24 24" aria-hidden="true">
      <rect width="24" height="24" fill={cssColor(look)} />
      <path d={PATTERNS[look]} fill="none" stroke={cssColor(`${look}-ink`)} stroke-width="1.3" />
    </svg>
  );
}

/** The kinds of ground, followed by any further keys. */
export function TerrainLegend({ children }: { children?: ComponentChildren }) {
  const walled = Object.values(grids).some((grid) => grid.value.cells.includes(WALL));
  const kinds = [...features.value, ...(walled ? [{ letter: WALL, name: "wall" }] : [])];
  return (
    <div class="legend">
      {kinds.map(({ letter, name }) => (
        <span key={letter}>
          <Swatch letter={letter} />
          {name}
        </span>
      ))}
      {children}
    </div>
  );
}

interface KeyProps {
  shape: "line" | "disc" | "ring";
  color: string;
  children: ComponentChildren;
}

export function Key({ shape, color, children }: KeyProps) {
  return (
    <span>
      <i class={`key key-${shape}`} style={{ color: cssColor(color) }} />
      {children}
    </span>
  );
}

interface HeatKeyProps {
  label: string;
  range: [number, number];
  colors?: string[];
}

export function HeatKey({ label, range, colors = HEAT_COLORS }: HeatKeyProps) {
  const stops = [...(colors.length > 1 ? [] : ["transparent"]), ...colors.map(cssColor)];
  return (
    <span>
      {label} {brief(range[0])}
      <i class="key key-ramp" style={{ background: `linear-gradient(90deg, ${stops.join()})` }} />
      {brief(range[1])}
    </span>
  );
}
