export { BarChart } from "./BarChart";
export { LineChart, type Series } from "./LineChart";
export { type Axis, type LegendEntry, Plot, type Scales } from "./Plot";
