import { world } from "../../state/store";
import { Slider } from "./Slider";

/** The slip and the discount, which all views share. */
export function RuleSliders() {
  const { slip, discount } = world.value;
  return (
    <div class="sliders">
      <Slider
        id="slip"
        label="Slip"
        value={slip}
        min={0}
        max={1}
        step={0.01}
        digits={2}
        onChange={(slip) => world.patch({ slip })}
      />
      <Slider
        id="discount"
        label="Discount"
        value={discount}
        min={0}
        max={Math.max(0.99, discount)}
        step={0.01}
        digits={discount > 0.99 ? 4 : 2}
        onChange={(discount) => world.patch({ discount })}
      />
    </div>
  );
}
