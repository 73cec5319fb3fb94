import "./controls.css";
import "./slider.css";

export { DemonstrationControls, NoiseSlider } from "./DemonstrationControls";
export { Button, Choice, Control, NumberField, Select, Toggle } from "./inputs";
export { RuleSliders } from "./RuleSliders";
export { Slider } from "./Slider";
export { UndoRedo } from "./UndoRedo";
export { WeightSliders } from "./WeightSliders";
