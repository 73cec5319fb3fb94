import { BarChart } from "../../components/charts";
import { Figure } from "../../components/Figure";
import { Columns, Section } from "../../components/layout";
import { Swatch } from "../../components/park";
import { brief, signed } from "../../format";
import { features } from "../../state/parks";
import { runs } from "./model";

/** The learned weights beside the true ones. */
export function Recovered() {
  const step = runs.value.chosen.current.value;
  const all = features.value;
  const terrains = all.slice(0, -1);
  return (
    <Section
      title="Is it the true reward?"
      text={
        <>
          <p class="prose">
            Walks fix the weights only up to a shift and, if the expert never errs, a scale, so both
            are removed before comparing.
          </p>
          <p class="prose">
            Here {all[0].name} is put at its true weight, and the other terrains’ differences from
            it are divided by {brief(step?.scale ?? NaN)}.
          </p>
        </>
      }
    >
      <Columns min={300}>
        <Figure title="Learned against true">
          <BarChart
            x={{ label: "terrain", categories: terrains.map(({ name }) => name) }}
            y={{ label: "reward" }}
            height={210}
            series={[
              { label: "true", color: "orange", values: terrains.map(({ weight }) => weight) },
              {
                label: "learned, without shift and scale",
                color: "blue",
                values: step?.aligned.subarray(0, -1) ?? [],
              },
            ]}
          />
        </Figure>
        <table class="learn-table" data-testid="recovered">
          <caption class="note">
            The gate’s weight sways few choices, so it can be far off and still give a good plan.
          </caption>
          <thead>
            <tr>
              <th scope="col">Feature</th>
              <th scope="col">Learned</th>
              <th scope="col">Without shift and scale</th>
              <th scope="col">True</th>
            </tr>
          </thead>
          <tbody>
            {all.map(({ letter, name, weight }, index) => (
              <tr key={letter}>
                <th scope="row">
                  <Swatch letter={letter} /> {name}
                </th>
                <td>{signed(step?.weights[index])}</td>
                <td class="learner">{signed(step?.aligned[index])}</td>
                <td class="expert">{signed(weight)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Columns>
    </Section>
  );
}
