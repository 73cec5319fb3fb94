/** The scenes and their files, and the model's file. */

import { type Zippable, zipSync } from "fflate";
import { Button, Control, Toggle } from "../../components/controls";
import { Icon } from "../../components/Icon";
import { Group } from "../../components/layout";
import { engine } from "../../engine";
import { download } from "../../shell/download";
import { addFiles, offerUndo, reading, report } from "./adding";
import {
  adjust,
  change,
  changeScene,
  desk,
  EMPTY_DESK,
  type Scene,
  scene,
  specOf,
  titleOf,
} from "./desk";
import { restored } from "./keeping";
import { model } from "./model";
import { isPainted, paintedName } from "./script";

export function FilePicker({ label, primary }: { label: string; primary?: boolean }) {
  return (
    <label class={`button data-picker ${primary ? "primary" : ""}`}>
      {label}
      <input
        type="file"
        multiple
        disabled={!restored.value}
        onChange={({ currentTarget: input }) => {
          addFiles([...(input.files ?? [])]);
          input.value = "";
        }}
      />
    </label>
  );
}

function Remove({ what, onClick }: { what: string; onClick: () => void }) {
  return (
    <button type="button" class="button quiet" aria-label={`Remove ${what}`} onClick={onClick}>
      <Icon name="close" />
    </button>
  );
}

function SceneFiles({ shown }: { shown: Scene }) {
  const { map, world, legend, tracks } = shown;
  const rows = [
    {
      role: "Map",
      file: map,
      without: { map: null, world: null, ground: [], plan: [], ends: null },
    },
    { role: "World file", file: world, without: { world: null } },
    { role: "Legend", file: legend, without: { legend: null } },
    ...tracks.map((file) => ({
      role: "Tracks",
      file,
      without: { tracks: tracks.filter((other) => other !== file) },
    })),
  ];
  function remove(name: string, without: Partial<Scene>) {
    const left = { ...shown, ...without };
    if (left.map || left.tracks.length > 0) changeScene({ ...without, example: false });
    else change({ scenes: desk.value.scenes.filter((other) => other !== shown) });
    offerUndo(`Removed ${name}.`);
  }
  return (
    <ul class="data-files">
      {rows.map(
        ({ role, file, without }) =>
          file && (
            <li key={file.id}>
              <span class="note">{role}</span>
              <span title={file.name}>{file.name}</span>
              <Remove what={file.name} onClick={() => remove(file.name, without)} />
            </li>
          ),
      )}
    </ul>
  );
}

async function savePainted(shown: Scene): Promise<void> {
  const name = paintedName(shown);
  const files = await engine.call<Zippable>("data.painted_map", { scene: specOf(shown) });
  download(`${name}.zip`, zipSync({ [name]: files }).slice());
}

export function FileControls() {
  const { scenes, opened } = desk.value;
  const [shown, file] = [scene.value, model.value];
  return (
    <Group title="Files">
      {scenes.length > 1 && (
        <Control id="data-scene" class="field">
          <label for="data-scene">Scene</label>
          <select
            id="data-scene"
            value={shown?.id}
            onChange={(event) => adjust({ selected: event.currentTarget.value })}
          >
            {scenes.map((each, index) => (
              <option key={each.id} value={each.id}>
                {index + 1} of {scenes.length}: {titleOf(each)}
                {each.heldOut && " (held out)"}
              </option>
            ))}
          </select>
        </Control>
      )}
      {shown && <SceneFiles shown={shown} />}
      {opened && (
        <ul class="data-files">
          <li>
            <span class="note">Model</span>
            <span title={opened.name}>{opened.name}</span>
            <Remove what={opened.name} onClick={() => change({ opened: null })} />
          </li>
        </ul>
      )}
      {shown && (scenes.length > 1 || shown.heldOut) && shown.tracks.length > 0 && (
        <Toggle
          id="data-held-out"
          label="Hold this scene out, to score on"
          value={shown.heldOut}
          onChange={(heldOut) => changeScene({ heldOut })}
        />
      )}
      <div class="data-buttons">
        <FilePicker label="Add files" />
        <Button
          id="data-save"
          disabled={!file}
          onClick={() => file && download("model.json", file.data.slice())}
        >
          Save model
        </Button>
        {shown && isPainted(shown) && (
          <Button id="data-save-map" onClick={() => savePainted(shown).catch(report)}>
            Save painted map
          </Button>
        )}
        <Button
          id="data-clear"
          kind="quiet"
          onClick={() => {
            change(EMPTY_DESK);
            offerUndo("Your files have been removed from this browser.");
          }}
        >
          Clear
        </Button>
      </div>
      {reading.value > 0 && <progress aria-label="Reading the files" />}
    </Group>
  );
}
