/** The scene's map with its key, and the brush for painting on it. */
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button, Select } from "../../components/controls";
import { Figure } from "../../components/Figure";
import { type Fact, type Layer, ParkCanvas, veil } from "../../components/park";
import type { CellActions } from "../../components/park/useCursor";
import { brief } from "../../format";
import { changeScene, earlier, type Point, type Scene, type Stroke, undo } from "./desk";
import { groundLayer, lookOf, wetPaint } from "./layers";
import { type Ground, type GroundClass, lengthUnit, type Sheet } from "./model";

/** What every tab is given. */
export interface Shown {
  scene: Scene;
  sheet: Sheet;
  classes: GroundClass[];
  unit: string;
  /** The sheet is behind the newest settings. */
  pending: boolean;
}

type Painting = "ground" | "plan";

const [OFF, OBSTACLE] = ["off", "obstacle"];
const WIDTHS = [1, 2, 3, 5, 8, 15];
const MAP_HEIGHT = 440;
const brushes = { ground: signal<string>(), plan: signal<string>() };
const brushWidth = signal(3);

export const pointOf = ({ width, span }: Sheet, cell: number): Point => [
  Math.min(((cell % width) + 0.5) / span[0], 0.9999),
  Math.min((Math.floor(cell / width) + 0.5) / span[1], 0.9999),
];

export function GroundSwatch({ classes, index }: { classes: GroundClass[]; index: number }) {
  const { colour, pattern } = lookOf(classes, index);
  return (
    <svg class="swatch" viewBox="0 0 24 24" aria-hidden="true">
      <rect width="24" height="24" style={{ fill: colour }} />
      <path d={pattern} fill="none" stroke="var(--ink)" opacity="0.45" />
    </svg>
  );
}

interface Props extends Shown, Pick<CellActions, "onStroke"> {
  title: string;
  ground: Ground;
  /** Fades the ground by this much. */
  fade?: number;
  layers: (Layer | false | undefined)[];
  keys: ComponentChildren;
  aside?: ComponentChildren;
  facts?: (cell: number) => Fact[];
  /** Which of the scene's paintings the brush adds to, and the class that it starts with. */
  painting?: Painting;
  firstBrush?: string;
}

export function SceneMap(props: Props) {
  const { scene, sheet, classes, ground, painting, pending } = props;
  const named = classes.filter(
    ({ name, blocked }, index) => !blocked && classes.findIndex((c) => c.name === name) === index,
  );
  const options = [
    [OFF, "Nothing"] as const,
    ...named.map(({ original, name }) => [`=${original}`, name] as const),
    [OBSTACLE, "An obstacle"] as const,
  ];
  const first = named.find(({ name }) => name === props.firstBrush);
  const wanted = (painting && brushes[painting].value) ?? (first && `=${first.original}`);
  const brush = options.find(([option]) => option === wanted)?.[0] ?? OFF;

  const stroke = useRef<Stroke | undefined>(undefined);
  const [, redraw] = useState(0);
  function paint(cell: number, stage: "start" | "move" | "end") {
    if (stage === "start") {
      const radius = sheet.span.map((cells) => brushWidth.value / 2 / cells) as Point;
      stroke.current = { name: brush === OBSTACLE ? null : brush.slice(1), radius, points: [] };
    }
    if (!painting || !stroke.current) return;
    if (stage === "end") {
      changeScene({ [painting]: [...scene[painting], stroke.current] });
      stroke.current = undefined;
    } else stroke.current.points.push(pointOf(sheet, cell));
    redraw((count) => count + 1);
  }
  const dry = useRef(0);
  if (painting && !pending) dry.current = scene[painting].length;
  const wet = [...(painting ? scene[painting].slice(dry.current) : []), stroke.current];

  function inspect(cell: number): Fact[] {
    const [x, y] = [(cell % sheet.width) + 0.5, Math.floor(cell / sheet.width) + 0.5];
    const across = ground.width / sheet.width;
    const code = ground.classes[Math.floor(y * across) * ground.width + Math.floor(x * across)];
    return [["Ground", classes[code]?.name ?? "blocked"], ...(props.facts?.(cell) ?? [])];
  }

  const metres = (cells: number) => `${brief(cells * sheet.cell_size)} ${lengthUnit(props.unit)}`;
  const present = new Set(sheet.cells.classes);
  return (
    <Figure title={props.title} aside={props.aside}>
      <ParkCanvas
        grid={sheet}
        label={props.title}
        testId="scene-map"
        maxHeight={MAP_HEIGHT}
        layers={[
          groundLayer(ground, classes),
          veil(props.fade ?? 0),
          wetPaint(
            sheet,
            wet.filter((each) => each !== undefined),
            classes,
          ),
          ...props.layers,
        ]}
        inspect={stroke.current || props.onStroke ? undefined : inspect}
        onStroke={props.onStroke ?? (painting && brush !== OFF ? paint : undefined)}
      />
      <div class="legend">
        {props.keys}
        {named
          .filter((entry) => !scene.map || present.has(classes.indexOf(entry)))
          .slice(0, 12)
          .map((entry) => (
            <span key={entry.name}>
              <GroundSwatch classes={classes} index={classes.indexOf(entry)} />
              {entry.name}
            </span>
          ))}
        {present.has(-1) && (
          <span>
            <GroundSwatch classes={classes} index={-1} />
            blocked
          </span>
        )}
      </div>
      {painting && (
        <div class="row data-brush">
          <Select
            id="data-brush"
            label="Paint"
            value={brush}
            options={options}
            onChange={(option) => {
              brushes[painting].value = option;
            }}
          />
          <Select
            id="data-brush-width"
            label="Brush width"
            bare
            value={brushWidth.value}
            options={WIDTHS.map((cells) => [cells, `${metres(cells)} wide`])}
            onChange={(cells) => {
              brushWidth.value = cells;
            }}
          />
          <Button id="data-undo" kind="quiet" disabled={earlier.value.length === 0} onClick={undo}>
            Undo
          </Button>
          <Button
            id="data-wipe"
            kind="quiet"
            disabled={scene[painting].length === 0}
            onClick={() => changeScene({ [painting]: [] })}
          >
            Wipe
          </Button>
        </div>
      )}
    </Figure>
  );
}
