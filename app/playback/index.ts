export { type Answer, useAnswer, useSettled } from "./answer";
export type { RunStep, Summary } from "./History";
export { type Job, useJob } from "./job";
export { Playback, usePlayback } from "./Playback";
export { PlaybackBar } from "./PlaybackBar";
