import { fixed, signed } from "../../format";
import type { Report } from "./report";

/** The textbook's figures beside this run's. */
export function Published({ report, caveat }: { report: Report; caveat?: string }) {
  if (report.other_parks) {
    return (
      <p class="note">
        You have changed the parks or their rules, so the published figures do not apply.
      </p>
    );
  }
  if (report.figures.length === 0) return null;
  return (
    <table class="published">
      <caption class="note">
        Published in the chapter “Imitation Learning”, from 1 to 20 trials.{" "}
        {report.verdicts.length > 0
          ? "Ours agree if within three standard errors (±) of the difference."
          : `Ours are compared once ${report.fewest_trials} trials have finished.`}{" "}
        {caveat}
      </caption>
      <thead>
        <tr>
          <th scope="col">Figure</th>
          <th scope="col">Published</th>
          <th scope="col">Ours</th>
          <th scope="col">Agrees</th>
        </tr>
      </thead>
      <tbody>
        {report.figures.map(({ label, value }, index) => {
          const verdict = report.verdicts.at(index);
          return (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td>{signed(value, Number.isInteger(value) ? 0 : 2)}</td>
              <td>
                {signed(verdict?.ours)}{" "}
                {verdict && <span class="note">±&nbsp;{fixed(verdict.error)}</span>}
              </td>
              <td class={verdict && (verdict.agrees ? "agrees" : "differs")}>
                {verdict ? (verdict.agrees ? "Yes" : "No") : "–"}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
