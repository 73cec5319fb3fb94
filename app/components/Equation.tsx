import { useLayoutEffect, useRef } from "preact/hooks";
import temml from "temml";
import "temml/dist/Temml-Local.css";
import { fixed } from "../format";

const DECIMALS = /\d+\.\d+/g;

/** From step to step only the numbers change, and swapping them is far quicker than typesetting. */
function refill(element: HTMLElement, tex: string): boolean {
  const numbers = tex.match(DECIMALS) ?? [];
  const places = [...element.querySelectorAll("mn")].filter((each) =>
    each.textContent.match(DECIMALS),
  );
  if (places.length !== numbers.length) return false;
  for (const [index, place] of places.entries()) place.textContent = numbers[index];
  return true;
}

const trust = ({ command }: { command: string }) => command === "\\class";

/**
 * TeX as MathML. `\class{expert}{…}` and `\class{learner}{…}` give the page's two colours.
 * Put only your own TeX and numbers in it: names that users typed go beside it.
 */
export function Equation({ tex, inline = false }: { tex: string; inline?: boolean }) {
  const holder = useRef<HTMLSpanElement>(null);
  const form = useRef("");
  useLayoutEffect(() => {
    const element = holder.current as HTMLElement;
    const [was, now] = [form.current, inline + tex.replace(DECIMALS, "#")];
    form.current = now;
    if (was !== now || !refill(element, tex))
      temml.render(tex, element, { displayMode: !inline, trust });
  }, [tex, inline]);
  if (inline) return <span ref={holder} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide equation must scroll by keyboard
    <div class="equation" tabIndex={0}>
      <span ref={holder} />
    </div>
  );
}

const MOST_ROWS = 5;

/** TeX for a column vector of numbers. A long one is cut short, to leave room for the curves. */
export function texColumn(values: ArrayLike<number>, digits = 2): string {
  const all = Array.from(values, (value) => fixed(value, digits));
  const rows = all.length > MOST_ROWS ? [...all.slice(0, 3), String.raw`\cdots`] : all;
  return String.raw`\begin{bmatrix*}[r]${rows.join(String.raw`\\`)}\end{bmatrix*}`;
}
