import { Section } from "../../components/layout";
import * as park from "../../components/park";
import { fixed } from "../../format";
import { PlaybackBar, useAnswer } from "../../playback";
import { demonstrations, world } from "../../state/store";
import {
  counting,
  Explainer,
  MapFigure,
  policyFacts,
  Stage,
  TALL_HEIGHT,
  ValueCurve,
  Worth,
} from "../method/parts";
import { Coverage, DataMap, outcome, WalksMap } from "./figures";
import { type CloningStep, cloning, policy } from "./model";

const WALKS = counting("walks cloned");

const COUNTING = String.raw`\class{learner}{\pi(a \mid s)} = \frac{\class{expert}{N(s, a)}}{\class{expert}{N(s)}} \quad \text{(uniform if } \class{expert}{N(s)} = 0 \text{)}`;
const SOFTMAX = [
  String.raw`\class{learner}{\pi_\theta(a \mid s)} \propto \exp(\theta \cdot x(s, a))`,
  String.raw`\theta = \arg\max \textstyle\sum_{s, a} \class{expert}{N(s, a)} \, \log \class{learner}{\pi_\theta(a \mid s)}`,
];

const TERMS = {
  "\\pi(a \\mid s)": "the clone’s chance of a move in a cell",
  "N(s, a)": "times the expert made that move there",
};

export function Cloning() {
  const step = cloning.current.value;
  const [points, marker] = [cloning.steps.value, cloning.shown.value?.index];
  const shown = useAnswer<park.FlatWalks>("watching.shown", {
    world: world.value,
    demonstrations: demonstrations.value,
  }).value;
  const newest = step?.maps.newest;
  const layer = marker
    ? newest &&
      park.trails(
        { states: newest, offsets: Int32Array.of(0, newest.length), weight: [0.8] },
        "orange",
        0.7,
      )
    : shown && park.trails(shown, "orange", 0.35);
  return (
    <>
      <PlaybackBar playback={cloning} unit="Walks cloned" describe={describe} />
      <Stage>
        <DataMap title="What the clone has learned" step={step} layer={layer}>
          <park.Key shape="line" color="orange">
            {marker ? "newest walk" : "walks to come"}
          </park.Key>
        </DataMap>
        <WalksMap
          title="The clone, let loose"
          walks={step?.maps.walks}
          still={cloning.playing.value}
          maps={step?.maps}
        >
          {outcome(step?.maps.walks)}
        </WalksMap>
        <ValueCurve
          x={WALKS}
          marker={marker}
          series={[{ label: "clone", color: "blue", y: points.map(({ value }) => value) }]}
        />
        <Coverage x={WALKS} {...{ points, marker }} />
      </Stage>
      {policy.value === "counting" ? (
        <Explainer tex={[COUNTING]} terms={{ ...TERMS, "N(s)": "all its moves there" }}>
          Each step hands the clone one more walk. In a cell that a walk has crossed, it does what
          the expert did there; anywhere else it can only guess. So one slip off the data leads to a
          guess, which often leads further off, and small errors grow into large ones.
        </Explainer>
      ) : (
        <Explainer
          tex={SOFTMAX}
          terms={{ ...TERMS, "x(s, a)": "the move’s features", "\\theta": "their weights" }}
        >
          This clone scores each move by what lies that way: the ground ahead and beyond, and the
          direction of the gate. One rule serves every cell, so it has an answer where no walk has
          been. The price is that it cannot copy a choice that those features do not explain.
        </Explainer>
      )}
    </>
  );
}

const describe = ({ value, covered, cells }: CloningStep) =>
  `Data for ${covered} of ${cells} cells. True value ${fixed(value)}.`;

/** The same clone in the other park. */
export function CloneElsewhere() {
  const step = cloning.current.value;
  const away = step?.maps.away ?? undefined;
  const table = policy.value === "counting";
  return (
    <Section
      title="Does it travel?"
      text={
        <>
          <p class="prose">
            A clone learns what the expert did, not why. Here it is set down in park B, which it has
            never seen.
          </p>
          <p class="prose">
            {table
              ? "A table of counts repeats park A’s moves cell for cell, whatever ground now lies there."
              : "A policy over features reads park B’s own ground, but it looks only two cells ahead and cannot plan."}{" "}
            A <a href="#/learn">learned reward</a> can be planned afresh.
          </p>
        </>
      }
    >
      <div class="method-pair">
        <MapFigure
          name="B"
          title="The clone in park B"
          testId="park-B"
          columns={{ visits: away?.visits, "true value": away?.values }}
          layers={[away && park.visits(away.visits, "blue")]}
          inspect={policyFacts(away, {}, "B")}
        >
          <div class="legend">
            <park.Key shape="disc" color="blue">
              its visits
            </park.Key>
            <Worth name="B" value={step?.value_away} />
          </div>
          {step && !away && <p>Park B has another shape, so the table does not fit it at all.</p>}
        </MapFigure>
        <ValueCurve
          name="B"
          title="True value in park B"
          x={WALKS}
          height={TALL_HEIGHT}
          marker={cloning.shown.value?.index}
          series={[
            {
              label: "clone",
              color: "blue",
              y: cloning.steps.value.map(({ value_away }) => value_away ?? NaN),
            },
          ]}
        />
      </div>
    </Section>
  );
}
