/** What goes under a prediction: its caveats, and its files. */
import { useState } from "preact/hooks";
import { Button } from "../../components/controls";
import { engine } from "../../engine";
import { capitalise } from "../../format";
import { download } from "../../shell/download";
import { report } from "./adding";

export function Notes({ notes }: { notes: string[] }) {
  return (
    <>
      {notes.map((note) => (
        <p key={note} class="note data-caveat">
          {note}
        </p>
      ))}
    </>
  );
}

/** `routes` and `grid` are the stems of the files' names. */
export function Exports({ args, routes, grid }: { args: object; routes: string; grid: string }) {
  const [busy, setBusy] = useState(false);
  async function save(name: string) {
    setBusy(true);
    try {
      download(
        name,
        await engine.call<Uint8Array<ArrayBuffer>>("data_predict.export", { ...args, name }),
      );
    } catch (error) {
      report(error);
    }
    setBusy(false);
  }
  const files = [
    [`${routes}.csv`, `${capitalise(routes)} CSV`],
    [`${routes}.geojson`, "GeoJSON"],
    [`${grid}.asc`, `${capitalise(grid)} grid`],
    [`${grid}.svg`, "Picture"],
  ];
  return (
    <fieldset class="data-exports" disabled={busy}>
      <legend class="note">Download</legend>
      {files.map(([name, label]) => (
        <Button key={name} id="data-export" onClick={() => save(name)}>
          {label}
        </Button>
      ))}
    </fieldset>
  );
}
