import { Button } from "../components/controls";
import { Problem } from "../components/layout";
import { engine } from "../engine";
import { percent } from "../format";

export function EngineStatus() {
  const status = engine.status.value;
  const stalled = engine.stalled.value;
  return (
    <div class={`engine-status ${status.state}`} data-testid="engine-status">
      {stalled && (
        <Button id="restart" kind="quiet" onClick={engine.restart}>
          Restart Python
        </Button>
      )}
      {status.state === "loading" ? (
        <>
          <progress aria-label="Loading Python" value={status.progress} />
          <span>Loading Python, {percent(status.progress)}</span>
        </>
      ) : (
        <>
          <i class="lamp" />
          <span>Python {status.state === "failed" ? "stopped" : stalled ? "busy" : "ready"}</span>
        </>
      )}
    </div>
  );
}

export function EngineFailure() {
  const status = engine.status.value;
  if (status.state !== "failed") return null;
  return (
    <Problem message={`${status.message} Your parks and walks are kept.`}>
      <Button id="retry" onClick={engine.restart}>
        Try again
      </Button>
    </Problem>
  );
}
