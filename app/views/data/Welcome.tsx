/** What the view shows before it has any files. */
import { Button } from "../../components/controls";
import { addExample, reading } from "./adding";
import { desk, scene } from "./desk";
import { FilePicker } from "./FileControls";
import { restored } from "./keeping";

const KINDS = [
  [
    "Tracks",
    "CSV with an id and x and y, or longitude and latitude, on each row; or GPX; or GeoJSON. Other columns can split them into groups.",
  ],
  [
    "A map",
    "A PNG of class codes or flat colours, with its world file if it has one, or an ESRI ASCII grid. With no map, you get a blank one to paint.",
  ],
  [
    "If you have them",
    "A legend that names the classes, with rows such as 2,road. Or a model that you saved before, to predict with on this map.",
  ],
];

export function Welcome() {
  const held = [desk.value.opened, scene.value?.legend, scene.value?.world].filter(
    (file) => !!file,
  );
  return (
    <article class="data-welcome">
      <div class="data-target">
        <h1>Your own map and tracks</h1>
        <p class="prose">
          Drop the files here to learn what ground people prefer, how sure that is, and where they
          would walk if you changed it.
        </p>
        <div class="data-buttons">
          <FilePicker label="Choose files" primary />
          <Button id="data-example" disabled={!restored.value} onClick={addExample}>
            Try an example
          </Button>
        </div>
        {reading.value > 0 && <progress aria-label="Reading the files" />}
        {held.length > 0 && (
          <p role="status">
            Holding {held.map(({ name }) => name).join(" and ")}. Now add a map or tracks.
          </p>
        )}
        <p class="note">
          Your files never leave this device. This browser keeps them until you clear them.
        </p>
      </div>
      <dl class="columns">
        {KINDS.map(([name, text]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </article>
  );
}
