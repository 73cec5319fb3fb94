import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Button, Control } from "../components/controls";
import { Problem } from "../components/layout";
import { engine } from "../engine";
import { useAnnouncement } from "../shell/messages";
import { useSettled } from "./answer";
import type { RunStep } from "./History";
import { type Playback, usePlayback } from "./Playback";
import "./playback.css";

interface Props<Step extends RunStep> {
  playback: Playback<Step>;
  /** What one step is called. */
  unit?: string;
  /** The result in a sentence, which is announced whenever the run rests. */
  describe?: (step: Step) => string;
  /** Further controls, at the right. */
  children?: ComponentChildren;
}

export function PlaybackBar<Step extends RunStep>(props: Props<Step>) {
  const { playback, unit = "Iteration", describe, children } = props;
  usePlayback(playback);
  const { step, reached } = playback.position.value;
  const shown = playback.shown.value;
  const playing = playback.playing.value;
  const working = playback.busy.value && engine.status.value.state === "ready";
  const lingers = useSettled(working, 350);
  // Once a step has been slow, Cancel stays put between the steps that follow it.
  const wasSlow = useRef(false);
  wasSlow.current = lingers || (wasSlow.current && (playing || working));
  const rest = playback.finished.value ? "Finished" : playback.cancelled.value && "Cancelled";
  useAnnouncement(
    shown && !playing ? `${unit} ${shown.index}. ${describe?.(shown.step) ?? ""}` : undefined,
  );
  return (
    <>
      <Control id="playback" class="playback">
        <div class="playback-buttons">
          <Button
            id="play"
            kind="primary"
            icon={playing ? "pause" : "play"}
            onClick={() => (playing ? playback.pause() : playback.play())}
          >
            {playing ? "Pause" : "Play"}
          </Button>
          <Button id="step" icon="step" onClick={() => playback.step()}>
            Step
          </Button>
          <Button id="reset" icon="reset" onClick={() => playback.reset()}>
            Reset
          </Button>
        </div>
        <p class="playback-count">
          <span class="note">{unit}</span>
          <strong data-testid="iteration">{shown?.index ?? 0}</strong>
        </p>
        <Control id="scrubber" class="playback-scrubber">
          <input
            type="range"
            aria-label={`${unit} shown`}
            min={0}
            max={Math.max(step, reached)}
            value={step}
            disabled={Math.max(step, reached) === 0}
            onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
          />
        </Control>
        <div class="playback-state note" data-testid="run-state">
          {wasSlow.current ? (
            <>
              <progress aria-label="Computing" />
              <Button id="cancel" onClick={() => playback.cancel()}>
                Cancel
              </Button>
            </>
          ) : (
            rest
          )}
        </div>
        {children}
      </Control>
      <Problem message={playback.error.value} />
    </>
  );
}
