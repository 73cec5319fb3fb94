const TOKENS = new RegExp(
  [
    /(?<string>"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/,
    /(?<comment>#.*)/,
    /(?<keyword>\b(?:and|as|break|class|continue|def|elif|else|except|for|from|if|import|in|is|lambda|not|or|raise|return|try|while|with|yield|None|True|False)\b)/,
    /\w+|[^\w"'#]+|./,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** Python, lightly coloured. */
export function Listing({ label, code }: { label: string; code: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long listing must scroll by keyboard
    <section class="listing" aria-label={label} tabIndex={0}>
      <pre>
        {Array.from(code.matchAll(TOKENS), ({ 0: text, groups = {} }) => {
          const kind = Object.keys(groups).find((name) => groups[name]);
          return kind ? <span class={kind}>{text}</span> : text;
        })}
      </pre>
    </section>
  );
}
