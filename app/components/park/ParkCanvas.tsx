import { useLayoutEffect, useRef } from "preact/hooks";
import { capitalise } from "../../format";
import { colorOf, theme } from "../../shell/appearance";
import { useAnnouncement } from "../../shell/messages";
import { cellName } from "../../state/parks";
import { useWidth } from "../size";
import type { Fact } from "./inspect";
import { drawings, drawLayers, type Layer } from "./scene";
import { type CellActions, useCursor } from "./useCursor";
import "./park.css";

interface Props extends CellActions {
  /** Its size in cells: a park's grid, or any other raster. */
  grid: { width: number; height: number };
  /** What a screen reader calls it. */
  label: string;
  /** Drawn in order; entries that are not layers are skipped. */
  layers: (Layer | false | null | undefined)[];
  /** What to say of a cell that is hovered, tapped or focused. */
  inspect?: (cell: number) => Fact[];
  /** Told when a cell comes under the cursor and when none is, for facts that cost a solve. */
  onInspect?: (inspecting: boolean) => void;
  /** In CSS pixels. The map is as wide as its place allows, but no taller than this. */
  maxHeight?: number;
  testId?: string;
}

const LARGEST_CELL = 120;

export function ParkCanvas(props: Props) {
  const { grid, label, layers, inspect, maxHeight = 520, testId } = props;
  const { width, height } = grid;
  const [frame, room] = useWidth<HTMLDivElement>();
  const canvas = useRef<HTMLCanvasElement>(null);
  const density = devicePixelRatio;
  const fit = Math.min(room / width, maxHeight / height, LARGEST_CELL);
  // Whole device pixels keep the edges of large cells sharp.
  const size = fit > 20 ? Math.floor(fit * density) / density : fit;

  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context || size === 0) return;
    const scene = { context, width, height, size, density, color: colorOf };
    const shown = layers.filter((layer) => typeof layer === "function");
    drawings.set(context.canvas, { scene, layers: shown });
    let request = 0;
    const draw = () => {
      context.setTransform(density, 0, 0, density, 0, 0);
      context.clearRect(0, 0, width * size + 1, height * size + 1);
      if (drawLayers(scene, shown)) request = requestAnimationFrame(draw);
    };
    draw();
    return () => cancelAnimationFrame(request);
  }, [layers, width, height, size, density, theme.value]);

  const { cell, byKey, handlers } = useCursor(width, height, props);
  useLayoutEffect(() => props.onInspect?.(cell !== undefined), [cell !== undefined]);
  const facts = cell === undefined ? [] : (inspect?.(cell) ?? []);
  const place = cell === undefined ? "" : capitalise(cellName(grid, cell));
  useAnnouncement(byKey ? [place, ...facts.map((fact) => fact.join(" "))].join(". ") : undefined);

  return (
    <div ref={frame} class="park">
      <div
        class={`park-map ${props.onStroke ? "drawable" : props.onPick ? "pickable" : ""}`}
        style={{ width: `${width * size}px`, height: `${height * size}px` }}
        role="application"
        aria-roledescription="map"
        aria-label={`${label}. ${props.keys ?? "Arrow keys move between cells."}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the map takes the arrow keys
        tabIndex={0}
        data-testid={testId}
        {...handlers}
      >
        <canvas
          ref={canvas}
          width={Math.round(width * size * density)}
          height={Math.round(height * size * density)}
        />
        {cell !== undefined && (
          <Inspector
            title={place}
            facts={facts}
            x={(cell % width) * size}
            y={Math.floor(cell / width) * size}
            size={size}
            room={room}
          />
        )}
      </div>
    </div>
  );
}

const CARD_WIDTH = 168;
const TALLEST_CARD = 210;

interface InspectorProps {
  title: string;
  facts: Fact[];
  x: number;
  y: number;
  size: number;
  room: number;
}

/** The cursor, and a card within the map's width: above it where the map has room, else beneath. */
function Inspector({ title, facts, x, y, size, room }: InspectorProps) {
  const left = Math.max(0, Math.min(x + size + 6, room - CARD_WIDTH));
  const place =
    y > TALLEST_CARD ? { top: `${y - 6}px`, translate: "0 -100%" } : { top: `${y + size + 6}px` };
  return (
    <>
      <div
        class="park-cursor"
        style={{ left: `${x}px`, top: `${y}px`, width: `${size}px`, height: `${size}px` }}
      />
      {facts.length > 0 && (
        <div
          class="inspector"
          data-testid="inspector"
          style={{ left: `${left}px`, ...place, width: `${CARD_WIDTH}px` }}
        >
          <strong>{title}</strong>
          <dl>
            {facts.map(([name, value]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        </div>
      )}
    </>
  );
}
