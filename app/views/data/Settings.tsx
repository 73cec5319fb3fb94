/** How the files are read: which tracks, which columns, what scale and what the classes are. */
import { useId } from "preact/hooks";
import { Select } from "../../components/controls";
import { Group } from "../../components/layout";
import { brief } from "../../format";
import { type Columns, change, changeScene, desk, type Scene } from "./desk";
import { type GroundClass, lengthUnit, type Survey } from "./model";
import { GroundSwatch } from "./SceneMap";

interface Props {
  scene: Scene;
  survey: Survey;
}

const ROLES: [keyof Columns, string, string?][] = [
  ["id", "Track", "All one track"],
  ["x", "x or longitude"],
  ["y", "y or latitude"],
  ["time", "Time", "The file's order"],
];

export function TrackSettings({ scene, survey }: Props) {
  const { column, value } = desk.value;
  const { table, choices = [] } = survey;
  const chosen = choices.find((choice) => choice.column === column);
  const columns = new Set([...choices.map((choice) => choice.column), ...(column ? [column] : [])]);
  const values = new Set([...(chosen?.values ?? []), ...(value === null ? [] : [value])]);
  function chooseColumn(next: string | null) {
    const choice = choices.find((each) => each.column === next);
    change({ column: next, value: choice && !choice.groups ? choice.values[0] : null });
  }
  return (
    <Group title="Tracks">
      {columns.size > 0 && (
        <Select
          id="data-column"
          label="Split by"
          value={column}
          options={[[null, "Nothing"], ...[...columns].map((each) => [each, each] as const)]}
          onChange={chooseColumn}
        />
      )}
      {column !== null && (
        <Select
          id="data-value"
          label="Use"
          value={value}
          options={[
            ...(chosen?.groups || value === null ? [[null, "All, side by side"] as const] : []),
            ...[...values].map((each) => [each, each || "(empty)"] as const),
          ]}
          onChange={(next) => change({ value: next })}
        />
      )}
      {survey.unit && (
        <Amount
          label={`Accuracy (${lengthUnit(survey.unit)})`}
          value={scene.accuracy}
          least={0}
          placeholder={survey.units === "degrees" ? "as for GPS" : "none"}
          onChange={(accuracy) => changeScene({ accuracy })}
        />
      )}
      {table && (
        <details class="data-details" open={!survey.choices || undefined}>
          <summary>Columns</summary>
          {ROLES.map(([role, label, none]) => (
            <Select
              key={role}
              id={`data-column-${role}`}
              label={label}
              value={table.chosen[role] ?? null}
              options={[
                ...(table.chosen[role] ? [] : [[null, "Choose…"] as const]),
                ...table.header.map((title) => [title, title] as const),
                ...(none ? [["none", none] as const] : []),
              ]}
              onChange={(title) => changeScene({ columns: { ...scene.columns, [role]: title } })}
            />
          ))}
        </details>
      )}
    </Group>
  );
}

interface AmountProps {
  label: string;
  value: number | null;
  least?: number;
  placeholder: string;
  onChange: (value: number | null) => void;
}

/** A length that may be left empty. It is passed on when finished, since each costs a new fit. */
function Amount({ label, value, least = 1e-6, placeholder, onChange }: AmountProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        key={value}
        type="number"
        min={least}
        max={1e6}
        step="any"
        defaultValue={value === null ? "" : String(value)}
        {...{ id, placeholder }}
        onChange={({ currentTarget: input }) =>
          input.reportValidity() && onChange(input.value ? input.valueAsNumber : null)
        }
      />
    </div>
  );
}

export function MapSettings({ scene, survey }: Props) {
  const { cellSize, opened } = desk.value;
  return (
    <Group title="Map">
      <Select<Scene["units"]>
        id="data-units"
        label="Coordinates"
        value={scene.units}
        options={[
          [null, scene.units || !survey.units ? "As in the files" : `${survey.units} (as read)`],
          ["metres", "metres"],
          ["pixels", "pixels"],
          ["degrees", "degrees"],
        ]}
        onChange={(units) => changeScene({ units })}
      />
      {survey.units === "pixels" && (
        <Amount
          label="Metres a pixel"
          value={scene.scale}
          placeholder="not known"
          onChange={(scale) => changeScene({ scale })}
        />
      )}
      {!opened && (
        <Amount
          label={`Cell size (${lengthUnit(survey.unit)})`}
          value={cellSize}
          placeholder={survey.sheet ? `${brief(survey.sheet.cell_size)} (chosen)` : ""}
          onChange={(size) => change({ cellSize: size })}
        />
      )}
    </Group>
  );
}

function rename({ original, name: was }: GroundClass, typed: string): void {
  const { names, blocked } = desk.value;
  const name = typed.trim().normalize() || original;
  const others = names.filter(([each]) => each !== original);
  change({
    names: name === original ? others : [...others, [original, name]],
    blocked: blocked.map((each) => (each === was ? name : each)),
  });
}

export function ClassSettings({ classes }: { classes: GroundClass[] }) {
  const { blocked, extras, opened } = desk.value;
  const block = (name: string, wanted: boolean) =>
    change({ blocked: wanted ? [...blocked, name] : blocked.filter((each) => each !== name) });
  return (
    <Group title="Kinds of ground">
      <ul class="data-classes">
        {classes.map((entry, index) => (
          <li key={entry.original}>
            <GroundSwatch classes={classes} index={index} />
            <input
              key={entry.name}
              type="text"
              maxLength={60}
              aria-label={`Name of ${entry.original}`}
              defaultValue={entry.name}
              onChange={(event) => rename(entry, event.currentTarget.value)}
            />
            <label class="toggle note">
              <input
                type="checkbox"
                aria-label={`${entry.original} is blocked`}
                checked={blocked.includes(entry.name) || (opened !== null && entry.blocked)}
                onChange={(event) => block(entry.name, event.currentTarget.checked)}
              />
              blocked
            </label>
          </li>
        ))}
      </ul>
      <input
        type="text"
        maxLength={60}
        aria-label="Add a kind of ground"
        placeholder="Add a kind to paint…"
        onChange={({ currentTarget: input }) => {
          if (input.value.trim()) change({ extras: [...extras, input.value.trim().normalize()] });
          input.value = "";
        }}
      />
      <p class="note">Kinds with the same name count as one.</p>
    </Group>
  );
}
