/** One fit for each value of a column, side by side. */
import { Problem } from "../../components/layout";
import { counted, fixed } from "../../format";
import { useJob } from "../../playback";
import { costText } from "./CostList";
import type { Described } from "./model";

interface Group extends Described {
  value: string;
  problem?: string;
}

export function Groups({ args, column }: { args: object; column: string }) {
  const { result, progress, error } = useJob<Group[]>("data_fit.groups", { ...args, column });
  if (!result) {
    if (error) return <Problem message={error} />;
    return <progress aria-label="Fitting each group" value={progress || undefined} />;
  }
  const names = new Set(result.flatMap(({ costs }) => costs.map(({ name }) => name)));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table is scrolled by keyboard too
    <section class="data-wide" aria-label={`Costs by ${column}`} tabIndex={0}>
      <table data-testid="groups">
        <thead>
          <tr>
            <th scope="col">Relative cost, by {column}</th>
            {result.map(({ value, walks, problem }) => (
              <th key={value} scope="col" title={problem}>
                <b>{value || "(empty)"}</b>{" "}
                {problem ? "could not be fitted" : counted(walks, "walk")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...names].map((name) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {result.map(({ value, costs }) => {
                const cost = costs.find((each) => each.name === name);
                return (
                  <td key={value}>
                    {cost?.kind === "estimate" && (
                      <span class="note">
                        ({fixed(cost.low)} to {fixed(cost.high)}){" "}
                      </span>
                    )}
                    {cost && costText(cost)}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
