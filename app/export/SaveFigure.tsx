import { useId, useRef, useState } from "preact/hooks";
import { Icon } from "../components/Icon";
import { messageOf } from "../format";
import { hiddenControls } from "../shell/appearance";
import { download } from "../shell/download";
import { notify } from "../shell/messages";
import type { Table } from "./table";
import "./export.css";

const FORMATS = { png: "Picture (PNG)", svg: "Drawing (SVG)", csv: "Numbers (CSV)" };
type Format = keyof typeof FORMATS;

interface Props {
  title: string;
  titleId: string;
  table: { current: (() => Table) | undefined };
}

/** The button in a figure's corner, and its list of formats. */
export function SaveFigure({ title, titleId, table }: Props) {
  const listId = useId();
  const list = useRef<HTMLDivElement>(null);
  const [listed, setListed] = useState(false);
  if (hiddenControls.value.has("save-figure")) return null;

  async function save(format: Format) {
    list.current?.hidePopover();
    const figure = list.current?.closest("figure") as HTMLElement;
    const name = title
      .toLowerCase()
      .replaceAll("’", "")
      .match(/[\p{L}\p{N}]+/gu) ?? ["figure"];
    try {
      const { csvOf, pngOf, svgOf } = await import("./formats");
      const content =
        format === "csv"
          ? csvOf(table.current?.() as Table)
          : await (format === "png" ? pngOf : svgOf)(figure);
      download(`${name.join("-")}.${format}`, content);
    } catch (error) {
      notify(`The figure could not be saved: ${messageOf(error)}`, { kind: "error" });
    }
  }

  return (
    <>
      <button
        type="button"
        class="button quiet figure-save"
        data-control="save-figure"
        aria-label="Save figure"
        aria-describedby={titleId}
        title="Save figure"
        popovertarget={listId}
        onClick={() => setListed(table.current !== undefined)}
      >
        <Icon name="download" />
      </button>
      <div ref={list} id={listId} class="figure-formats" popover="auto">
        {(Object.keys(FORMATS) as Format[])
          .filter((format) => listed || format !== "csv")
          .map((format) => (
            <button key={format} type="button" class="button quiet" onClick={() => save(format)}>
              {FORMATS[format]}
            </button>
          ))}
      </div>
    </>
  );
}
