export { cellTable, type Fact, parkFacts } from "./inspect";
export { HeatKey, Key, Swatch, TerrainLegend } from "./Legend";
export { arrows, discs, gates, heat, marks, terrain, veil, visits, withoutWalls } from "./layers";
export { ParkCanvas } from "./ParkCanvas";
export { type FlatWalks, route, trails, walkers } from "./routes";
export { centre, drawLayers, extent, type Layer, type Scene } from "./scene";
