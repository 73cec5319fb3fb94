import { Control } from "../components/controls";
import { EngineStatus } from "../shell/EngineStatus";
import { route } from "../shell/route";
import "./share.css";

/** What an embed has in place of the masthead. */
export function EmbedBar() {
  return (
    <header class="masthead embed-bar">
      <Control id="open-full">
        <a href={`#/${route.value}`}>Open in Trodden</a>
      </Control>
      <EngineStatus />
    </header>
  );
}
