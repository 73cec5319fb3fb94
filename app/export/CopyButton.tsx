import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../components/Icon";

interface Props {
  text: string;
  /** Copies as soon as it is shown, for a reader who has already asked for that. */
  atOnce?: boolean;
  children: ComponentChildren;
}

/** Copies text that is also on show, and says beside itself how that went. */
export function CopyButton({ text, atOnce, children }: Props) {
  const [last, setLast] = useState<{ text: string; outcome: string }>();
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setLast({ text, outcome: "Copied." });
    } catch {
      setLast({ text, outcome: "This browser refused. Select the text and copy it." });
    }
  }
  useEffect(() => {
    if (atOnce) copy();
  }, []);
  return (
    <>
      <button type="button" class="button primary" onClick={copy}>
        <Icon name="copy" />
        {children}
      </button>
      <span class="note copy-outcome" role="status">
        {last?.text === text && last.outcome}
      </span>
    </>
  );
}
