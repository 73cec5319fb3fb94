import { useState } from "preact/hooks";
import { Button } from "../components/controls";
import { capitalise, counted } from "../format";
import { gridOf } from "../state/parks";
import { ownLab } from "../state/store";
import { DEFAULT_LAB, readText, storedText } from "./format";
import { type Entry, entries, forget, shelfChanges } from "./shelf";
import { DEFAULT_TEXT, unstored } from "./work";

const times = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** A few words by which to know a lab again. */
function summaryOf({ text, view }: Entry): string {
  try {
    const { world, demonstrations } = readText(text).lab;
    const { width, height } = gridOf(world.parks.A, world.terrains);
    const painted = JSON.stringify(world.parks) !== JSON.stringify(DEFAULT_LAB.world.parks);
    const own = demonstrations.own.length;
    return [
      painted ? `Painted parks, ${height} × ${width}` : "The usual parks",
      ...(own > 0 ? [counted(own, "own walk")] : []),
      `last changed in ${capitalise(view)}`,
    ].join(" · ");
  } catch {
    return "Cannot be opened by this Trodden";
  }
}

/** The other labs in this browser: earlier work, and that of other tabs. */
export function KeptLabs({ onOpen }: { onOpen: (entry: Entry) => void }) {
  const [doomed, doom] = useState<string>();
  shelfChanges.value;
  const present = storedText(ownLab.value);
  const others = entries().filter(({ text }) => text !== present && text !== DEFAULT_TEXT);
  return (
    <>
      <p>
        {unstored.value
          ? "This browser’s storage is full or forbidden, so new work lasts only as long as its tab."
          : "Your work is kept as you go. Opening another lab only sets it aside."}
      </p>
      {others.length > 0 && (
        <ul class="kept-labs" aria-label="Other labs">
          {others.map((entry) => (
            <li key={entry.key}>
              <p>
                {times.format(entry.time)}
                <span class="note">{summaryOf(entry)}</span>
              </p>
              <Button id="open-kept" onClick={() => onOpen(entry)}>
                Open
              </Button>
              <Button
                id="delete-kept"
                kind="quiet"
                onClick={() => (doomed === entry.key ? forget(entry.key) : doom(entry.key))}
              >
                {doomed === entry.key ? "Delete for good" : "Delete"}
              </Button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
