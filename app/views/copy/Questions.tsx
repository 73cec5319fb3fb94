/** DAgger with the reader as its expert: the coming round's walks, and the cells to label. */
import { batch } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Control } from "../../components/controls";
import * as park from "../../components/park";
import { notify, useAnnouncement } from "../../shell/messages";
import { type Label, MAX_LABELS } from "../../state/copy";
import { cellName, grids, groundName } from "../../state/parks";
import { MapFigure, policyFacts } from "../method/parts";
import { answers, dagger, labels } from "./model";

/** In the order of the library's actions. */
const MOVES = [
  { name: "North", key: "ArrowUp", sign: "↑" },
  { name: "East", key: "ArrowRight", sign: "→" },
  { name: "South", key: "ArrowDown", sign: "↓" },
  { name: "West", key: "ArrowLeft", sign: "←" },
];

function giveLabel(round: number, cell: number, action: number): void {
  const { width } = grids.A.value;
  const label: Label = [round, Math.floor(cell / width), cell % width, action];
  const others = labels.value.filter((each) => [0, 1, 2].some((at) => each[at] !== label[at]));
  if (others.length >= MAX_LABELS) {
    notify(`A lab holds no more than ${MAX_LABELS} labels.`, { kind: "error" });
    return;
  }
  batch(() => {
    labels.value = [...others, label];
    dagger.forgetLater();
  });
}

/** The reader's answers that hold in a round, by cell. */
function answersIn(round: number): Map<number, number> {
  const held = answers.value.filter(([when]) => when <= round).sort(([a], [b]) => a - b);
  return new Map(held.map(([, cell, action]) => [cell, action]));
}

function answerArrows(given: Map<number, number>, cells: Int32Array): park.Layer {
  const grid = grids.A.value;
  const table = new Float32Array(grid.cells.length * MOVES.length);
  for (const cell of cells) {
    const action = given.get(cell);
    if (action !== undefined) table[cell * MOVES.length + action] = 1;
  }
  return park.arrows(grid, table, { color: "orange", opacity: 1, bold: true });
}

export function Questions() {
  const grid = grids.A.value;
  const maps = dagger.current.value?.maps;
  const round = (dagger.shown.value?.index ?? 0) + 1;
  const settled = round === dagger.position.value.step + 1;
  const given = answersIn(round);
  const open = Array.from(maps?.questions ?? []).filter((cell) => !given.has(cell));
  const [picked, setPicked] = useState<{ round: number; cell: number }>();
  const isAhead = (cell: number) => maps?.ahead.includes(cell);
  const asked = picked?.round === round && isAhead(picked.cell) ? picked.cell : open.at(0);
  const stroked = useRef<number | undefined>(undefined);

  // Play waits for the reader whenever there is something to ask.
  useLayoutEffect(() => void (open.length > 0 && dagger.pause()), [round]);

  function answer(cell: number | undefined, action: number): void {
    if (cell === undefined || action < 0 || !settled || !isAhead(cell)) return;
    giveLabel(round, cell, action);
    setPicked(undefined);
  }

  function onStroke(cell: number, stage: "start" | "move" | "end"): void {
    const from = stroked.current;
    stroked.current = cell;
    if (stage === "start" && isAhead(cell)) setPicked({ round, cell });
    if (stage !== "move" || from === undefined) return;
    answer(from, [-grid.width, 1, grid.width, -1].indexOf(cell - from));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const action = MOVES.findIndex(({ key }) => key === event.key);
    if (action >= 0) event.preventDefault();
    answer(asked, action);
  }

  const prompt =
    asked === undefined ? "Nothing more to ask. Press Step." : "Which way from the red square?";
  useAnnouncement(
    maps &&
      (asked === undefined
        ? prompt
        : `Which way from ${cellName(grid, asked)}? ${groundName(grid, asked)}.`),
  );
  return (
    <MapFigure
      title={`Your labels for round ${round}`}
      testId="park-A"
      aside={
        <span class="note" data-testid="open-questions">
          {open.length} to go
        </span>
      }
      columns={{ visits: maps?.visits }}
      layers={[
        maps && park.trails(maps.next, "blue", 0.7),
        park.marks(open, "dot", "red"),
        maps && answerArrows(given, maps.ahead),
        asked !== undefined && park.marks([asked], "box", "red"),
      ]}
      inspect={policyFacts(maps)}
      onStroke={onStroke}
    >
      <Control id="answers" class="row spread copy-answers">
        <span data-testid="question" data-cell={asked}>
          {maps && prompt}
        </span>
        <span class="copy-pad">
          {MOVES.map(({ name, sign }, action) => (
            <button
              key={name}
              type="button"
              class="button"
              aria-label={name}
              aria-disabled={asked === undefined}
              onClick={() => answer(asked, action)}
              onKeyDown={onKeyDown}
            >
              {sign}
            </button>
          ))}
        </span>
      </Control>
    </MapFigure>
  );
}
