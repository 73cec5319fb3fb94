import type { ComponentType } from "preact";
import { CompareView } from "./compare/CompareView";
import { CopyView } from "./copy/CopyView";
import { OwnDataView } from "./data/OwnDataView";
import { DesignView } from "./design/DesignView";
import { LearnView } from "./learn/LearnView";
import { MatchView } from "./match/MatchView";
import { PaintView } from "./paint/PaintView";
import { WalkView } from "./walk/WalkView";

export interface ViewEntry {
  /** Its address is `#/id`. */
  id: string;
  label: string;
  View: ComponentType;
}

/** The views, in the order of the navigation. The first is the default. */
export const views: ViewEntry[] = [
  { id: "design", label: "Design", View: DesignView },
  { id: "paint", label: "Paint", View: PaintView },
  { id: "walk", label: "Walk", View: WalkView },
  { id: "learn", label: "Learn", View: LearnView },
  { id: "copy", label: "Copy", View: CopyView },
  { id: "match", label: "Match", View: MatchView },
  { id: "compare", label: "Compare", View: CompareView },
  { id: "data", label: "Data", View: OwnDataView },
];
