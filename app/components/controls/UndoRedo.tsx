import { useLayoutEffect } from "preact/hooks";
import { announce } from "../../shell/messages";
import type { Edits } from "../../state/edits";
import { Icon } from "../Icon";
import { Control } from "./inputs";

/** The two buttons, and their usual keys for as long as they are shown. */
export function UndoRedo({ edits }: { edits: Edits }) {
  function go(back: boolean): void {
    if (!(back ? edits.canUndo : edits.canRedo)) return;
    if (back) edits.undo();
    else edits.redo();
    announce(back ? "Undone." : "Redone.");
  }
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      const typing = (event.target as Element).matches("[type=text], [type=number], textarea");
      if (typing || event.altKey || !(event.ctrlKey || event.metaKey)) return;
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      go(key === "z" && !event.shiftKey);
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, [edits]);
  // A button that was truly disabled would drop the keyboard's focus at the end of the history.
  return (
    <Control id="undo" class="buttons">
      <button type="button" class="button" aria-disabled={!edits.canUndo} onClick={() => go(true)}>
        <Icon name="undo" />
        Undo
      </button>
      <button type="button" class="button" aria-disabled={!edits.canRedo} onClick={() => go(false)}>
        <Icon name="redo" />
        Redo
      </button>
    </Control>
  );
}
