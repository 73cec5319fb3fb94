/** Park A, where the reader draws or steers. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { Figure } from "../../components/Figure";
import * as park from "../../components/park";
import { cellsOf, type OwnWalk } from "../../state/ownWalks";
import { type Grid, grids } from "../../state/parks";
import { draw, isArrow, setAside, steer, trail, underWay, usable } from "./model";

function flat(grid: Grid, walks: OwnWalk[], weight: number) {
  const cells = walks.map((walk) => cellsOf(grid, walk));
  const offsets = [0];
  for (const walk of cells) offsets.push(offsets[offsets.length - 1] + walk.length);
  return {
    states: Int32Array.from(cells.flat()),
    offsets: Int32Array.from(offsets),
    weight: walks.map(() => weight),
  };
}

function walker(cell: number): park.Layer {
  return (scene) => {
    const { context } = scene;
    context.beginPath();
    context.arc(...park.centre(scene, cell), Math.max(6, Math.min(0.2 * scene.size, 13)), 0, 7);
    context.fillStyle = scene.color("orange");
    context.strokeStyle = scene.color("halo");
    context.lineWidth = 2.5;
    context.fill();
    context.stroke();
  };
}

const dashed =
  (layer: park.Layer): park.Layer =>
  (scene) => {
    scene.context.setLineDash([4, 5]);
    layer(scene);
  };

export function Field({ maxHeight }: { maxHeight: number }) {
  const grid = grids.A.value;
  const frame = useRef<HTMLDivElement>(null);
  const finished = underWay.value ? usable.value.slice(0, -1) : usable.value;
  const here = trail.value.at(-1);

  // Arrow keys that nothing else wants go to the walker, while the whole park is in sight.
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const map = frame.current?.querySelector(".park-map") as HTMLElement;
      const { top, bottom } = map.getBoundingClientRect();
      const taken = (event.target as Element).closest("input, select, textarea, dialog, .park-map");
      if (!isArrow(event) || taken || top < 0 || bottom > innerHeight) return;
      steer(event);
      if (event.defaultPrevented) map.focus();
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);

  return (
    <div ref={frame}>
      <Figure
        title="Your walks in park A"
        table={() => ({
          columns: ["walk", "row", "column"],
          rows: usable.value.flatMap((walk, index) =>
            cellsOf(grid, walk).map((cell) => [
              index,
              Math.floor(cell / grid.width),
              cell % grid.width,
            ]),
          ),
        })}
      >
        <park.ParkCanvas
          grid={grid}
          label="Park A"
          keys="Arrow keys steer the walker, Shift with them picks its start, and Enter ends a walk."
          testId="park-A"
          maxHeight={maxHeight}
          layers={[
            park.terrain(grid),
            dashed(park.trails(flat(grid, setAside.value, 0.45), "ink", 1)),
            park.trails(flat(grid, finished, 0.65), "orange", 1),
            underWay.value && park.route([...trail.value, here as number], { color: "orange" }),
            here !== undefined && walker(here),
          ]}
          onStroke={draw}
          onKey={steer}
        />
      </Figure>
    </div>
  );
}
