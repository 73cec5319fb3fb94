import { literal, parksCode, script } from "../../export/python";
import type { Compare } from "../../state/compare";

/** Repeats the trials that have `finished`, and prints the means of every chart. */
export function compareScript(settings: Compare, finished: number): string {
  const { study, seed, methods, walks, start } = settings;
  const [imported, made] =
    study === "methods"
      ? [
          "comparison import comparing",
          `comparing(setting, ${literal(methods)}, ${walks}, every_cell=${literal(start === "all")})`,
        ]
      : ["presets import presets", `presets(setting)[${literal(study)}]`];
  return script(
    `from trodden.studies.${imported}
from trodden.studies.setting import Setting
from trodden.studies.study import curves
from trodden.studies.trials import run_trials, summarise
from trodden.worlds.site import Site`,
    parksCode(),
    `weights = np.array(true_weights, dtype=float)
setting = Setting(Site(park_a, mdp_a, weights), Site(park_b, mdp_b, weights))
study = ${made}
summaries = summarise(run_trials(study.trial, ${finished}, seed=${seed}))`,
    `for chart in study.charts:
    for curve in curves(chart, summaries):
        print(f"{chart.title}, {curve.series.label}:", *(f"{mean:.2f}" for mean in curve.mean))`,
  );
}
