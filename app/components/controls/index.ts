import "./controls.css";
import "./slider.css";

export { DemonstrationControls } from "./DemonstrationControls";
export { Button, Choice, Control, NumberField, Select, Toggle } from "./inputs";
export { Slider } from "./Slider";
export { WeightSliders } from "./WeightSliders";
