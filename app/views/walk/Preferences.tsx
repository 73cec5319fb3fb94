import { Swatch } from "../../components/park";
import { listed, signed } from "../../format";
import { features } from "../../state/parks";
import type { Difference } from "../learn/Unknowns";
import type { Implied } from "./implied";

const AVOIDED = " Keeping off a ground shows that you mind it, but not how much.";

function confidence({ verdict, low, high }: Difference): string {
  if (verdict === "untested") return "not tested";
  if (verdict === "avoided") return "never entered";
  return `${signed(low, 1)} to ${signed(high, 1)}`;
}

/** The terrains that the walks say something of, best first, and then the others. */
export function ranking({ weights, differences }: Implied) {
  const rows = features.value.slice(0, -1).map((terrain, index) => {
    const difference = differences.find(({ feature }) => feature === index);
    const known = difference?.verdict !== "untested";
    return { ...terrain, difference, known, fitted: weights[index] };
  });
  return rows.sort((a, b) => Number(b.known) - Number(a.known) || b.fitted - a.fitted);
}

export function describePreferences(implied: Implied): string {
  const entered = ranking(implied)
    .filter(({ difference }) => !difference || difference.verdict === "estimated")
    .map(({ name }) => name);
  return entered.length > 1
    ? `From best to worst, your walks rank ${listed(entered)}.`
    : `Your walks keep to ${entered[0]}.`;
}

/** Each terrain's fitted reward against that of the terrain most walked on. */
export function Preferences({ implied, pending }: { implied?: Implied; pending: boolean }) {
  const rows = implied ? ranking(implied) : [];
  const baseline = rows.find(({ difference }) => !difference)?.name;
  const avoided = rows.some(({ difference }) => difference?.verdict === "avoided");
  return (
    <table class="preferences" data-testid="preferences" aria-busy={pending}>
      <caption class="note">
        {baseline
          ? `Best first, and measured from ${baseline}, which you walk on most. Only differences can be learned.${avoided ? AVOIDED : ""}`
          : "Make a walk, and the reward that best explains it appears here."}
      </caption>
      <thead>
        <tr>
          <th scope="col">Terrain</th>
          <th scope="col">Reward</th>
          <th scope="col">95% interval</th>
        </tr>
      </thead>
      <tbody>
        {implied
          ? rows.map(({ letter, name, difference, known }) => (
              <tr key={letter}>
                <Name letter={letter} name={name} />
                <td class="learner">{known ? signed(difference?.estimate ?? 0, 1) : "?"}</td>
                <td class="note">{difference && confidence(difference)}</td>
              </tr>
            ))
          : features.value.slice(0, -1).map(({ letter, name }) => (
              <tr key={letter}>
                <Name letter={letter} name={name} />
                <td>–</td>
                <td />
              </tr>
            ))}
      </tbody>
    </table>
  );
}

function Name({ letter, name }: { letter: string; name: string }) {
  return (
    <th scope="row">
      <Swatch letter={letter} /> {name}
    </th>
  );
}
