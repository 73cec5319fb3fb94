export { cellTable, DIRECTIONS, type Fact, parkFacts } from "./inspect";
export { HeatKey, Key, Swatch, TerrainLegend } from "./Legend";
export {
  arrows,
  heat,
  landmarks,
  MOVES,
  marks,
  rings,
  terrain,
  veil,
  visits,
  withoutWalls,
} from "./layers";
export { ParkCanvas } from "./ParkCanvas";
export { type FlatWalks, route, trails, walkers } from "./routes";
export { centre, drawLayers, extent, type Layer, type Scene, SYMBOL_SIZE } from "./scene";
