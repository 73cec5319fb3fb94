/** The kinds of ground: their names and true rewards, and adding and removing them. */
import { useState } from "preact/hooks";
import { Control, NumberField } from "../../components/controls";
import { Icon } from "../../components/Icon";
import { Group } from "../../components/layout";
import { Swatch } from "../../components/park";
import { announce, notify } from "../../shell/messages";
import { MAX_WEIGHT } from "../../state/fields";
import { world } from "../../state/store";
import { GATE, MAX_TERRAINS, type Terrain } from "../../state/world";
import { design } from "../design/model";
import { chosenBrush, edits } from "./model";

const LONGEST_NAME = 24;
const FIRST_REWARD = -4;
/** The letters with no meaning of their own. */
const SPARE = "ABCDEFHIJKLNOQRSTUVWYZ";

function problemWith(name: string, letter?: string): string | undefined {
  const others = world.value.terrains.filter((terrain) => terrain.letter !== letter);
  const taken = ["gate", "wall", "start", ...others.map((each) => each.name.toLowerCase())];
  if (!name) return "A terrain needs a name.";
  return taken.includes(name.toLowerCase()) ? `The name “${name}” is taken.` : undefined;
}

function add(name: string): void {
  const { terrains } = world.value;
  const free = [...SPARE].filter((letter) => terrains.every((each) => each.letter !== letter));
  const letter = [...name.toUpperCase()].find((own) => free.includes(own)) ?? free[0];
  const { [letter]: _, ...weights } = design.value.weights;
  edits.make({
    world: { terrains: [...terrains, { letter, name, weight: FIRST_REWARD }] },
    design: { weights },
  });
  chosenBrush.value = letter;
  announce(`Added ${name}, which is now the brush.`);
}

function alter(letter: string, changes: Partial<Terrain>): void {
  const terrains = world.value.terrains.map((each) =>
    each.letter === letter ? { ...each, ...changes } : each,
  );
  edits.make({ world: { terrains } }, `${letter} ${Object.keys(changes)}`);
}

function remove({ letter, name }: Terrain): void {
  const { A, B } = world.value.parks;
  const terrains = world.value.terrains.filter((each) => each.letter !== letter);
  const heir = terrains.find((each) => each.letter === "G") ?? terrains[0];
  const without = (park: typeof A) => ({
    ...park,
    text: park.text.replaceAll(letter, heir.letter),
  });
  edits.make({ world: { terrains, parks: { A: without(A), B: without(B) } } });
  notify(`Any ${name} is now ${heir.name}. Undo brings it back.`);
}

export function Terrains() {
  const { terrains, gate } = world.value;
  const [problem, setProblem] = useState<string>();
  const [draft, setDraft] = useState<Terrain>();

  function rename(field: HTMLInputElement, terrain: Terrain): void {
    const name = field.value.trim();
    const found = problemWith(name, terrain.letter);
    setProblem(found);
    setDraft(undefined);
    if (!found) alter(terrain.letter, { name });
  }

  function submit(event: Event): void {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const name = String(new FormData(form).get("terrain")).trim();
    const full = terrains.length === MAX_TERRAINS;
    const found = full ? `There can be ${MAX_TERRAINS} terrains at most.` : problemWith(name);
    setProblem(found);
    if (found) return;
    add(name);
    form.reset();
  }

  return (
    <Group title="Terrains and true rewards">
      <Control id="terrains" class="terrains">
        {terrains.map((terrain) => (
          <div key={terrain.letter} class="terrain">
            <Swatch letter={terrain.letter} />
            <input
              type="text"
              aria-label={`Name of ${terrain.name}`}
              maxLength={LONGEST_NAME}
              value={draft?.letter === terrain.letter ? draft.name : terrain.name}
              onInput={(event) => setDraft({ ...terrain, name: event.currentTarget.value })}
              onChange={(event) => rename(event.currentTarget, terrain)}
            />
            <Reward {...terrain} onChange={(weight) => alter(terrain.letter, { weight })} />
            <button
              type="button"
              class="button quiet"
              aria-label={`Remove ${terrain.name}`}
              disabled={terrains.length === 1}
              onClick={() => remove(terrain)}
            >
              <Icon name="close" />
            </button>
          </div>
        ))}
        <div class="terrain">
          <Swatch letter={GATE} />
          <span>gate</span>
          <Reward
            letter={GATE}
            name="gate"
            weight={gate}
            onChange={(gate) => edits.make({ world: { gate } }, GATE)}
          />
        </div>
        <form class="row spread" onSubmit={submit}>
          <input
            type="text"
            name="terrain"
            aria-label="New terrain"
            placeholder="New terrain, such as sand"
            autocomplete="off"
            maxLength={LONGEST_NAME}
          />
          <button type="submit" class="button">
            Add
          </button>
        </form>
        {problem && (
          <p class="field-problem" role="alert">
            {problem}
          </p>
        )}
      </Control>
    </Group>
  );
}

function Reward({ letter, name, weight, onChange }: Terrain & { onChange: (to: number) => void }) {
  return (
    <NumberField
      id={`true-reward-${letter}`}
      label={`True reward of ${name}`}
      value={weight}
      min={-MAX_WEIGHT}
      max={MAX_WEIGHT}
      step="any"
      onChange={onChange}
    />
  );
}
