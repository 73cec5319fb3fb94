/** One trip, whose two ends can be dragged. */
import { useRef, useState } from "preact/hooks";
import { Problem, Stat } from "../../components/layout";
import { extent, HeatKey, heat, Key } from "../../components/park";
import { brief } from "../../format";
import { useAnswer } from "../../playback";
import { useAnnouncement } from "../../shell/messages";
import { adjust, changeScene, type Point, specOf, type Upload } from "./desk";
import { Exports, Notes } from "./Exports";
import { boldLine, handles, threads } from "./layers";
import { type Lines, lengthUnit } from "./model";
import { pointOf, SceneMap, type Shown } from "./SceneMap";

interface Trip {
  ends: Point[];
  points: Point[];
  route: Lines;
  samples: Lines;
  heat: Float32Array;
  length: number;
  straight: number;
  notes: string[];
}

export function RouteTab({ model, ...shown }: Shown & { model: Upload }) {
  const { scene, sheet } = shown;
  const [dragged, setDragged] = useState<Point[]>();
  const setting = { model, scene: specOf(scene), plan: scene.plan };
  const args = { ...setting, ends: dragged ?? scene.ends };
  const answer = useAnswer<Trip>("data_predict.trip", args, JSON.stringify(setting));
  const trip = answer.value;
  const held = useRef<{ index: number; ends: Point[] }>({ index: 0, ends: [] });
  const corners: Point[] = [0.15, 0.85].map((share) => [share, share]);
  const ends = args.ends ?? trip?.ends ?? (answer.error ? corners : undefined);

  function drag(cell: number, stage: "start" | "move" | "end") {
    if (!ends) return;
    const point = pointOf(sheet, cell);
    const apart = (end: Point) =>
      Math.hypot(...end.map((at, i) => (at - point[i]) * sheet.span[i]));
    if (stage === "start") held.current = { index: +(apart(ends[1]) < apart(ends[0])), ends };
    const moved = held.current.ends.with(held.current.index, point);
    setDragged(stage === "end" ? undefined : moved);
    if (stage === "end") changeScene({ ends: moved }, adjust);
  }

  const unit = lengthUnit(shown.unit);
  useAnnouncement(trip && `The expected route is ${brief(trip.length)} ${unit} long.`);
  const fits = trip?.heat.length === sheet.width * sheet.height;
  const range: [number, number] = [0, fits ? extent(trip.heat)[1] : 1];
  const place = ([x, y]: Point) => `(${Number(x.toPrecision(7))}, ${Number(y.toPrecision(7))})`;
  return (
    <>
      <SceneMap
        {...shown}
        title="Where someone would walk from A to B"
        ground={sheet.planned ?? sheet.ground}
        fade={0.15}
        layers={[
          fits && heat(trip.heat, { range, colors: ["blue"], opacity: 0.75, power: 0.7 }),
          fits && threads(trip.samples, "purple", 90),
          fits && boldLine(trip.route),
          ends && handles(sheet, ends),
        ]}
        keys={
          <>
            <Key shape="line" color="blue">
              expected route
            </Key>
            <Key shape="line" color="purple">
              sampled routes
            </Key>
            <HeatKey label="visits" range={range} colors={["blue"]} />
          </>
        }
        onStroke={drag}
      />
      <div class="data-panel">
        <p class="prose">
          Drag <b>A</b> or <b>B</b>. The bold line is the route to expect, the thin ones are walkers
          drawn at random, and the shading is how often each cell is visited.
        </p>
        <Problem message={answer.error} />
        {trip && (
          <>
            <div class="stats">
              <Stat label="Expected route" testId="route-length" tone="learner">
                {brief(trip.length)} {unit}
              </Stat>
              <Stat label="Straight line">
                {brief(trip.straight)} {unit}
              </Stat>
            </div>
            <p class="note">
              From {place(trip.points[0])} to {place(trip.points[1])}
              {scene.plan.length > 0 && ", with the changes that you painted under Footfall"}. By
              keyboard, Space brings the nearer end to the cursor.
            </p>
            <Notes notes={trip.notes} />
            <Exports args={{ ...args, one: true }} routes="route" grid="visits" />
          </>
        )}
      </div>
    </>
  );
}
