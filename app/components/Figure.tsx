import { type ComponentChildren, createContext, type RefObject } from "preact";
import { useContext, useId, useRef } from "preact/hooks";
import { SaveFigure } from "../export/SaveFigure";
import type { Table } from "../export/table";

export type { Table };

type TableSource = () => Table;

const FigureContext = createContext<RefObject<TableSource | undefined> | null>(null);

/** Tells the enclosing figure how to list what is drawn in it. The charts do so by themselves. */
export function useFigureTable(source: TableSource): void {
  const table = useContext(FigureContext);
  if (table) table.current = source;
}

interface Props {
  title: string;
  caption?: ComponentChildren;
  /** Something small at the right of the title. */
  aside?: ComponentChildren;
  /** For a drawing that is not a chart, or to list more than the chart shows. */
  table?: TableSource;
  children: ComponentChildren;
}

/** A titled drawing: one `svg.chart` or one canvas, with the table of its numbers. */
export function Figure({ title, caption, aside, table, children }: Props) {
  const titleId = useId();
  const source = useRef<TableSource | undefined>(undefined);
  source.current = table ?? source.current;
  return (
    <figure class="figure" aria-labelledby={titleId}>
      <div class="figure-title">
        <span id={titleId}>{title}</span>
        {aside}
        <SaveFigure {...{ title, titleId }} table={source} />
      </div>
      <FigureContext.Provider value={table ? null : source}>{children}</FigureContext.Provider>
      {caption && <figcaption class="note">{caption}</figcaption>}
    </figure>
  );
}
