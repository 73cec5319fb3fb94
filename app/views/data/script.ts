import { literal, script } from "../../export/python";
import { desk, type Scene } from "./desk";

export const isPainted = ({ map, ground }: Scene) => !map || ground.length > 0;
export const paintedName = (scene: Scene) => `painted-${desk.value.scenes.indexOf(scene) + 1}`;

const options = (given: Record<string, string | number | null | undefined>) =>
  Object.entries(given)
    .map(([name, value]) => (value == null ? "" : `, ${name}=${literal(value)}`))
    .join("");

function terrainCode(scene: Scene): string {
  const { map, legend, scale, units, example } = scene;
  if (isPainted(scene)) {
    const folder = `Path("${paintedName(scene)}")`;
    return `folder = ${folder}  # from "Save painted map", unpacked
terrain = trodden.read_map(next(folder.glob("map.*")), folder / "legend.csv"${options({ scale, units })})`;
  }
  const { names, blocked } = desk.value;
  const lines = [
    example && '# "trodden example ." writes the example\'s files.',
    `terrain = trodden.read_map(${literal(map?.name ?? "")}${options({ legend: legend?.name, scale, units })})`,
    names.length > 0 && `terrain = terrain.renamed(dict(${literal(names)}))`,
    blocked.length > 0 &&
      `terrain = terrain.blocking(set(${literal(blocked)}) & set(terrain.names))`,
  ];
  return lines.filter(Boolean).join("\n");
}

function sceneCode(scene: Scene): string {
  const { column, value } = desk.value;
  const where =
    column !== null && value !== null ? `.where(${literal(column)}, ${literal(value)})` : "";
  return `${terrainCode(scene)}
for name in ${literal(scene.tracks.map(({ name }) => name))}:
    tracks = trodden.read_tracks(name${options({ ...scene.columns, units: scene.units, accuracy: scene.accuracy })})
    pairs.append((terrain, tracks${where}))`;
}

/** A script for the folder that holds the files. */
export function dataScript(): string {
  const { scenes, opened, cellSize } = desk.value;
  const pooled = opened ? [] : scenes.filter(({ heldOut, tracks }) => !heldOut && tracks.length);
  const code = script(
    !opened && "pairs = []",
    ...pooled.map(sceneCode),
    opened
      ? `model = trodden.load_model(${literal(opened.name)})`
      : `model = trodden.fit_routes(trodden.prepare_scenes(pairs${options({ cell_size: cellSize })})).model`,
    "for cost in model.costs():\n    print(cost.sentence)",
  );
  return pooled.some(isPainted) ? `from pathlib import Path\n\n${code}` : code;
}
