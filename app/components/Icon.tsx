const OUTLINES = {
  play: "M5 3l8 5-8 5z",
  pause: "M4.5 3.5h1.5v9h-1.5zM10 3.5h1.5v9h-1.5z",
  step: "M3.5 3.5l6 4.5-6 4.5zM12.5 3.5v9",
  reset: "M3 8.5a5 5 0 1 0 1.6-4.2L3 5.8M2.8 2.5v3.5h3.5",
  undo: "M5.5 3L2.5 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3l3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9",
  lessons: "M8 4.5C6.5 3 4 3 2 3.5v9C4 12 6.5 12 8 13.5c1.5-1.5 4-1.5 6-1v-9C12 3 9.5 3 8 4.5v9",
  onward: "M3 8h10M9 4l4 4-4 4",
  close: "M4 4l8 8M12 4l-8 8",
  download: "M8 2.5v7.5M5 7.2l3 3 3-3M3 13.2h10",
  copy: "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1",
  share: "M8 10V2M5.2 4.6L8 1.8l2.8 2.8M4.5 7.5H3v6h10v-6h-1.5",
  moon: "M13.5 9.5a5.8 5.8 0 1 1-7-7 4.8 4.8 0 0 0 7 7z",
  sun: "M8 5.3a2.7 2.7 0 1 0 .01 0M8 1v1.5M8 13.5V15M1 8h1.5M13.5 8H15M3 3l1 1M12 12l1 1M3 13l1-1M12 4l1-1",
};

export type IconName = keyof typeof OUTLINES;

const SOLID: IconName[] = ["play", "pause", "step"];

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" width="15" height="15" aria-hidden="true">
      <path
        d={OUTLINES[name]}
        fill={SOLID.includes(name) ? "currentColor" : "none"}
        stroke="currentColor"
        stroke-width="1.5"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </svg>
  );
}
