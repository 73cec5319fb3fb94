/** All the recorded trips at once, and how they would shift if the ground were changed. */
import { signal } from "@preact/signals";
import { Choice } from "../../components/controls";
import { Problem, Stat } from "../../components/layout";
import { extent, type Fact, HeatKey, heat } from "../../components/park";
import { brief, fixed, percent } from "../../format";
import { useAnswer } from "../../playback";
import { useAnnouncement } from "../../shell/messages";
import { specOf, type Upload } from "./desk";
import { Exports, Notes } from "./Exports";
import { planLines } from "./layers";
import type { Described } from "./model";
import { SceneMap, type Shown } from "./SceneMap";

interface Footfall {
  before: Float32Array;
  after: Float32Array;
  change: Float32Array;
  /** The share of all visits that fall somewhere else under the plan. */
  moved: number;
  shares: { name: string; before: number; after: number }[];
  trips: number;
  notes: string[];
}

const shownMap = signal<"before" | "after" | "change">("change");

export function FootfallTab({ model, ...shown }: Shown & { model: Upload }) {
  const { scene, sheet } = shown;
  const setting = { model, scene: specOf(scene) };
  const args = { ...setting, plan: scene.plan };
  const answer = useAnswer<Footfall>("data_predict.footfall", args, JSON.stringify(setting));
  const cheapest = useAnswer<Described>("data_fit.describe", { model }).value?.costs[0].name;
  const footfall = answer.value?.before.length === sheet.width * sheet.height && answer.value;
  const planned = scene.plan.length > 0;
  const which = planned ? shownMap.value : "before";
  useAnnouncement(footfall && planned ? `${percent(footfall.moved)} of footfall moves.` : "");

  const [least, most] = footfall ? extent(footfall[which]) : [0, 1];
  const range: [number, number] = [0, Math.max(most, -least, 1e-9)];
  const shade = (values: Float32Array, color: string) =>
    heat(values, { range, colors: [color], opacity: 0.95, power: 0.7 });
  const facts = (cell: number): Fact[] =>
    footfall
      ? [
          ["Visits now", fixed(footfall.before[cell])],
          ...(planned ? [["As painted", fixed(footfall.after[cell])] as Fact] : []),
        ]
      : [];
  return (
    <>
      <SceneMap
        {...shown}
        title="Expected footfall"
        aside={
          planned && (
            <Choice<typeof which>
              id="data-footfall"
              label="Show"
              bare
              value={which}
              options={[
                ["before", "Before"],
                ["after", "After"],
                ["change", "Change"],
              ]}
              onChange={(value) => {
                shownMap.value = value;
              }}
            />
          )
        }
        ground={(which !== "before" && sheet.planned) || sheet.ground}
        fade={0.15}
        layers={[
          footfall && shade(footfall[which], "blue"),
          footfall &&
            which === "change" &&
            shade(
              footfall.change.map((value) => -value),
              "red",
            ),
          planLines(sheet, scene.plan),
        ]}
        keys={
          <>
            <HeatKey
              label={which === "change" ? "gained" : "visits"}
              range={range}
              colors={["blue"]}
            />
            {which === "change" && <HeatKey label="lost" range={range} colors={["red"]} />}
          </>
        }
        facts={facts}
        painting="plan"
        firstBrush={cheapest}
      />
      <div class="data-panel" aria-busy={answer.pending}>
        <p class="prose">
          One walker makes each recorded trip, choosing the way afresh. <b>Paint on the map</b> to
          try a new path or an obstacle, and see where the footfall would go. The fit is unchanged.
        </p>
        <Problem message={answer.error} />
        {answer.pending && !footfall && <progress aria-label="Working out the footfall" />}
        {footfall && (
          <>
            <div class="stats">
              <Stat label="Trips">{footfall.trips.toLocaleString("en")}</Stat>
              <Stat label="Busiest cell">{brief(extent(footfall.after)[1])} visits</Stat>
              {planned && (
                <Stat label="Footfall that moves" testId="footfall-moved" tone="learner">
                  {percent(footfall.moved)}
                </Stat>
              )}
            </div>
            <table>
              <thead>
                <tr>
                  <th scope="col">Share of footfall</th>
                  <th scope="col">Now</th>
                  {planned && <th scope="col">As painted</th>}
                </tr>
              </thead>
              <tbody>
                {footfall.shares.map(({ name, before, after }) => (
                  <tr key={name}>
                    <th scope="row">{name}</th>
                    <td>{fixed(100 * before, 1)}%</td>
                    {planned && <td>{fixed(100 * after, 1)}%</td>}
                  </tr>
                ))}
              </tbody>
            </table>
            <Notes notes={footfall.notes} />
            <Exports args={{ ...args, ends: null, one: false }} routes="routes" grid="footfall" />
          </>
        )}
      </div>
    </>
  );
}
