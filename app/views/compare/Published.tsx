import { Button } from "../../components/controls";
import { counted, fixed, signed } from "../../format";
import { MAX_TRIALS } from "../../state/compare";
import { slice } from "../../state/store";
import type { Report } from "./report";

const trials = slice("compare").field("trials");

interface Props {
  report: Report;
  running: boolean;
  caveat?: string;
}

/** The textbook's figures beside this run's. */
export function Published({ report, running, caveat }: Props) {
  if (report.other_parks) {
    return (
      <p class="note">
        You have changed the parks or their rules, so the published figures do not apply.
      </p>
    );
  }
  if (report.figures.length === 0) return null;
  const differs = !running && report.verdicts.some(({ agrees }) => !agrees);
  return (
    <>
      <Figures report={report} />
      {differs ? (
        <Disagreement finished={report.finished} caveat={caveat} />
      ) : (
        <p class="note">
          {report.verdicts.length > 0
            ? "Chance allows a gap of about three standard errors, counting both sets of trials."
            : `Ours are compared once ${report.fewest_trials} trials have finished.`}{" "}
          {caveat}
        </p>
      )}
    </>
  );
}

function Figures({ report }: { report: Report }) {
  return (
    <table class="published">
      <thead>
        <tr>
          <th scope="col">From the chapter “Imitation Learning”</th>
          <th scope="col">Published</th>
          <th scope="col" class="detail">
            Its trials
          </th>
          <th scope="col">Ours</th>
          <th scope="col" class="detail">
            Gap
          </th>
          <th scope="col" class="detail">
            Chance allows
          </th>
          <th scope="col">Agrees</th>
        </tr>
      </thead>
      <tbody>
        {report.figures.map(({ label, value, trials }, index) => {
          const verdict = report.verdicts.at(index);
          return (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td>{signed(value, Number.isInteger(value) ? 0 : 2)}</td>
              <td class="detail">{trials}</td>
              <td>{signed(verdict?.ours)}</td>
              <td class="detail">{fixed(verdict && Math.abs(verdict.ours - value))}</td>
              <td class="detail">{fixed(verdict?.allowed)}</td>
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

function Disagreement({ finished, caveat }: { finished: number; caveat?: string }) {
  const more = Math.min(2 * finished, MAX_TRIALS);
  return (
    <div class="explainer study-disagreement" data-testid="disagreement">
      <p class="prose">
        “No” means a gap of more than about three standard errors. Those come from our{" "}
        {counted(finished, "trial")}, and a run that misses the rare bad trial makes them too small.
        More trials give a fairer test. {caveat}
      </p>
      {more > trials.value && (
        <Button id="more-trials" onClick={() => (trials.value = more)}>
          Run {counted(more, "trial")}
        </Button>
      )}
    </div>
  );
}
