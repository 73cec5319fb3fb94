/** The cell under the pointer or the keyboard's cursor, and what pressing on it does. */
import { useRef, useState } from "preact/hooks";

export interface CellActions {
  /** A click, a tap, or Enter or Space. */
  onPick?: (cell: number) => void;
  /**
   * A drag, Space, or Shift with the arrow keys. Each cell follows its neighbour, however
   * fast the pointer moves. While this is given, touching the map does not scroll the page.
   */
  onStroke?: (cell: number, stage: "start" | "move" | "end") => void;
  /** Sees each key first. Calling `preventDefault` keeps it from the cursor. */
  onKey?: (event: KeyboardEvent) => void;
  /** What `onKey` does with the arrow keys, where they move something other than the cursor. */
  keys?: string;
}

const KEYS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowRight: [0, 1],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -10],
  End: [0, 10],
};

/** The cells after `from` on a straight way to `to`, by steps along rows and columns. */
function cellsBetween(from: number, to: number, width: number): number[] {
  const rows = Math.floor(to / width) - Math.floor(from / width);
  const columns = (to % width) - (from % width);
  const cells = [];
  for (let down = 0, across = 0, cell = from; cell !== to; cells.push(cell)) {
    if ((across + 0.5) * Math.abs(rows) < (down + 0.5) * Math.abs(columns)) {
      across++;
      cell += Math.sign(columns);
    } else {
      down++;
      cell += Math.sign(rows) * width;
    }
  }
  return cells;
}

export function useCursor(width: number, height: number, actions: CellActions) {
  const { onPick, onStroke, onKey } = actions;
  const [cursor, setCursor] = useState<{ cell: number; byKey: boolean }>();
  const stroke = useRef<number | undefined>(undefined);
  const cell = cursor && cursor.cell < width * height ? cursor.cell : undefined;

  const cellAt = (row: number, column: number) =>
    Math.max(0, Math.min(row, height - 1)) * width + Math.max(0, Math.min(column, width - 1));

  function point(event: MouseEvent): number {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const under = cellAt(
      Math.floor(((event.clientY - box.top) / box.height) * height),
      Math.floor(((event.clientX - box.left) / box.width) * width),
    );
    if (under !== cell) setCursor({ cell: under, byKey: false });
    return under;
  }

  function extendStroke(to: number): void {
    if (stroke.current === undefined) onStroke?.(to, "start");
    else for (const next of cellsBetween(stroke.current, to, width)) onStroke?.(next, "move");
    stroke.current = to;
  }

  function endStroke(): void {
    if (stroke.current !== undefined) onStroke?.(stroke.current, "end");
    stroke.current = undefined;
  }

  const handlers = {
    onClick: (event: MouseEvent) => onPick?.(point(event)),
    onPointerDown(event: PointerEvent) {
      const under = point(event);
      if (!onStroke || event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      extendStroke(under);
    },
    onPointerMove(event: PointerEvent) {
      const under = point(event);
      if (stroke.current !== undefined && event.buttons) extendStroke(under);
    },
    onPointerUp: endStroke,
    onPointerCancel: endStroke,
    onPointerLeave(event: PointerEvent) {
      if (event.pointerType !== "touch") setCursor(undefined);
    },
    onFocus: () => actions.keys || setCursor((now) => now ?? { cell: 0, byKey: true }),
    onBlur() {
      endStroke();
      setCursor(undefined);
    },
    onKeyDown(event: KeyboardEvent) {
      onKey?.(event);
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      const from = cell ?? 0;
      if (event.key === "Escape") return setCursor(undefined);
      if (event.key in KEYS) {
        const [rows, columns] = KEYS[event.key];
        const to = cellAt(Math.floor(from / width) + rows, (from % width) + columns);
        setCursor({ cell: to, byKey: true });
        if (event.shiftKey) for (const each of [from, to]) extendStroke(each);
      } else if (event.key === "Enter" || event.key === " ") {
        onPick?.(from);
        extendStroke(from);
      } else return;
      event.preventDefault();
    },
    onKeyUp(event: KeyboardEvent) {
      if (!event.shiftKey) endStroke();
    },
  };
  return { cell, byKey: cursor?.byKey ?? false, handlers };
}
