/** Each class's cost in plain words, over a scale that shows its interval. */
import { scaleLinear } from "d3-scale";
import { Figure } from "../../components/Figure";
import { counted, fixed } from "../../format";
import type { Cost, Described, GroundClass } from "./model";
import { GroundSwatch } from "./SceneMap";

export function costText({ kind, ratio, low }: Cost): string {
  if (kind === "unknown") return "unknown";
  return kind === "at least" ? `≥ ${fixed(low)}` : fixed(ratio);
}

interface Props {
  result: Described;
  /** Until the fit has finished, its intervals mean little and are not shown. */
  final: boolean;
  classes: GroundClass[];
}

export function CostList({ result, final, classes }: Props) {
  const { costs } = result;
  const most = Math.max(1.2, ...costs.map(({ ratio, low }) => ratio ?? low ?? 1));
  const scale = scaleLinear([0, 1.3 * most], [0, 100]).clamp(true);
  const share = (ratio: number) => scale(Math.min(ratio, 1e9));
  const rows = () =>
    costs.map((cost) => [
      cost.name,
      cost.kind,
      ...[cost.ratio, cost.low, cost.high, cost.weight].map((value) => value ?? ""),
    ]);
  const columns = ["class", "kind", "relative cost", "low", "high", `reward per ${result.unit}`];
  return (
    <Figure
      title={final ? `What ${counted(result.walks, "walk")} say` : "The costs so far"}
      table={() => ({ columns, rows: rows() })}
      caption={
        final &&
        (result.converged ? result.assumption : "The fit did not converge: these are provisional.")
      }
    >
      <ul class="data-costs" data-testid={final ? "costs" : "costs-so-far"}>
        {costs.map((cost) => {
          const { name, kind, ratio, low, high } = cost;
          const index = classes.findIndex((entry) => entry.name === name);
          return (
            <li key={name}>
              <span class="data-cost-name">
                {index >= 0 && <GroundSwatch classes={classes} index={index} />}
                <span>{name}</span>
              </span>
              <span class="data-cost-scale" aria-hidden="true">
                {kind !== "unknown" && (
                  <i class="data-cost-bar" style={{ width: `${share(ratio ?? low ?? 1)}%` }} />
                )}
                {final && low !== null && (
                  <i
                    class={
                      high === null
                        ? "data-cost-bound"
                        : `data-cost-interval ${share(high) === 100 ? "open" : ""}`
                    }
                    style={{ left: `${share(low)}%`, right: `${100 - share(high ?? Infinity)}%` }}
                  />
                )}
              </span>
              <b>{final || kind !== "unknown" ? costText(cost) : "…"}</b>
              {final && <p class="note">{cost.sentence}</p>}
            </li>
          );
        })}
        <li class="note" aria-hidden="true">
          <span>Relative cost</span>
          <span class="data-cost-axis">
            {scale.ticks(4).map((tick) => (
              <i key={tick} style={{ left: `${share(tick)}%` }}>
                {tick}
              </i>
            ))}
          </span>
        </li>
      </ul>
    </Figure>
  );
}
