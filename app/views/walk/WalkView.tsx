import { Button, Toggle, UndoRedo } from "../../components/controls";
import { Figure } from "../../components/Figure";
import { Columns, Group, Problem, Stat, ViewLayout } from "../../components/layout";
import * as park from "../../components/park";
import { useRoom } from "../../components/size";
import { CodeGroup } from "../../export/CodeGroup";
import { counted, fixed, listed } from "../../format";
import { useAnnouncement } from "../../shell/messages";
import { grids, isOpen } from "../../state/parks";
import { demonstrations } from "../../state/store";
import { GATE } from "../../state/world";
import { design } from "../design/model";
import { Field } from "./Field";
import { type Implied, useImplied } from "./implied";
import * as model from "./model";
import { describePreferences, Preferences, ranking } from "./Preferences";
import { walkScript } from "./script";
import "./walk.css";

/** The height of everything on the first screen but the parks. */
const SURROUNDINGS = 285;

export function WalkView() {
  const { implied, pending, error } = useImplied();
  const maxHeight = useRoom(SURROUNDINGS);
  const settled = implied && !pending && !model.underWay.value;
  useAnnouncement(settled ? `${describePreferences(implied)} ${describePlan(implied)}` : undefined);
  return (
    <ViewLayout
      title="Be the expert"
      lede="Drag from any cell to the gate, or steer with the arrow keys. Walk as you would, or as a dog that loves mud. The reward that best explains your walks then plans a route through a park you never entered."
      controls={
        <>
          <Group title="The reward you implied">
            <Preferences implied={implied} pending={pending} />
          </Group>
          <Sharing />
          <SetAside />
          <CodeGroup
            script={implied && walkScript}
            sources={["learners/fit_reward.py", "learners/likelihood.py"]}
          />
        </>
      }
    >
      <Toolbar />
      <Problem message={error} />
      <Columns min={280}>
        <Field maxHeight={maxHeight} />
        <Planned implied={implied} pending={pending} maxHeight={maxHeight} />
      </Columns>
      <park.TerrainLegend>
        <park.Key shape="disc" color="orange">
          you
        </park.Key>
        <p class="key-help">
          <kbd>Backspace</kbd> takes a move back, <kbd>Shift</kbd> with the arrows picks a start,
          and <kbd>Enter</kbd> ends a walk early.
        </p>
      </park.TerrainLegend>
    </ViewLayout>
  );
}

function Toolbar() {
  const walks = model.usable.value;
  const aside = model.setAside.value.length;
  const short = walks.filter(({ ground }) => !ground.endsWith(GATE)).length;
  const stopped = short - Number(model.underWay.value);
  const parts = [
    walks.length > 0 || aside > 0 ? counted(walks.length, "walk") : "No walks yet",
    model.underWay.value && "the last still under way",
    stopped > 0 && `${stopped} short of the gate`,
    aside > 0 && `${aside} set aside`,
  ];
  return (
    <div class="toolbar">
      <p class="walk-count" data-testid="walk-count">
        {model.trail.value.length === 0
          ? "Park A has no ground to walk on."
          : parts.filter(Boolean).join(", ")}
      </p>
      <div class="buttons">
        <Button id="end-walk" disabled={!model.underWay.value} onClick={model.finish}>
          End walk
        </Button>
        <Button id="clear-walks" disabled={walks.length + aside === 0} onClick={model.clearWalks}>
          Clear
        </Button>
        <UndoRedo edits={model.edits} />
      </div>
    </div>
  );
}

function Sharing() {
  const used = demonstrations.value.source === "own";
  return (
    <Group title="In the other views">
      <Toggle
        id="walked-by"
        label="Every method learns from my walks"
        value={used}
        onChange={(own) => demonstrations.patch({ source: own ? "own" : "expert" })}
      />
      <p class="note">
        {used ? "Watch them at work in " : "The simulated expert’s walks are now used in "}
        <a href="#/learn">Learn</a>, <a href="#/copy">Copy</a> and <a href="#/match">Match</a>. Your
        own moves never slip, though a planned walker’s may.
      </p>
    </Group>
  );
}

function SetAside() {
  const count = model.setAside.value.length;
  if (count === 0) return null;
  return (
    <Group title="Set aside">
      <p class="note" data-testid="set-aside">
        The ground has changed under {counted(count, "walk")}, shown dashed. Such a walk is kept,
        and counts again when its ground is as it was.
      </p>
      <div class="buttons">
        <Button id="retrace" disabled={!model.canRetrace.value} onClick={model.retrace}>
          Use on new ground
        </Button>
        <Button id="drop-aside" onClick={model.dropSetAside}>
          Delete
        </Button>
      </div>
    </Group>
  );
}

function describePlan(implied: Implied): string {
  const { cells } = grids.B.value;
  const met = ranking(implied).filter(({ letter }) => cells.includes(letter));
  const [untested, avoided] = ["untested", "avoided"].map((verdict) =>
    listed(met.filter(({ difference }) => difference?.verdict === verdict).map(({ name }) => name)),
  );
  const end = implied.arrives
    ? `The route reaches the gate in ${counted(implied.route.length - 1, "move")}.`
    : "The route never reaches the gate.";
  return [
    end,
    avoided && `The cost of ${avoided} is a guess.`,
    untested && `Your walks say nothing of ${untested}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function Planned(props: { implied?: Implied; pending: boolean; maxHeight: number }) {
  const { implied, pending, maxHeight } = props;
  const grid = grids.B.value;
  const { starts } = design.value;
  return (
    <div class="planned" aria-busy={pending}>
      <Figure
        title="Your reward, planned in park B"
        aside={pending && <span class="note">fitting…</span>}
        table={() => park.cellTable(grid, { value: implied?.values })}
      >
        <park.ParkCanvas
          grid={grid}
          label="Park B"
          testId="park-B"
          maxHeight={maxHeight}
          layers={[
            park.terrain(grid),
            implied && park.arrows(grid, implied.policy, { except: implied.route }),
            implied && park.route(implied.route, { arrives: implied.arrives }),
          ]}
          inspect={park.parkFacts(grid, implied)}
          onPick={(cell) => isOpen(grid, cell) && design.patch({ starts: { ...starts, B: cell } })}
        />
      </Figure>
      <div class="stats">
        <Stat label="True value" tone="learner" testId="true-value-B">
          {fixed(implied?.value)}
        </Stat>
        <Stat label="Best possible" testId="expert-value-B">
          {fixed(implied?.expert)}
        </Stat>
        <p data-testid="route-B" data-route={implied?.route.join(" ")}>
          {implied && describePlan(implied)}
        </p>
      </div>
    </div>
  );
}
