import { useEffect, useErrorBoundary } from "preact/hooks";
import { Button } from "../components/controls";
import { Icon } from "../components/Icon";
import { Problem } from "../components/layout";
import { messageOf } from "../format";
import { Lesson, LessonsButton } from "../lessons/Lesson";
import { EmbedBar } from "../share/EmbedBar";
import { ShareButton } from "../share/ShareButton";
import { type ViewEntry, views } from "../views";
import { switchTheme, theme } from "./appearance";
import { EngineFailure, EngineStatus } from "./EngineStatus";
import { Messages } from "./messages";
import { embedded, route } from "./route";
import "./shell.css";

export function Shell() {
  const shown = views.find(({ id }) => id === route.value) ?? views[0];
  useEffect(() => {
    document.title = `${shown.label} · Trodden`;
  }, [shown]);
  return (
    <>
      {embedded ? <EmbedBar /> : <Masthead shown={shown} />}
      <main>
        <EngineFailure />
        <Lesson />
        <Guarded key={shown.id} View={shown.View} />
      </main>
      {!embedded && (
        <footer class="colophon note">
          Everything is computed on this device, by Python and NumPy. Nothing you make or open
          leaves it. <a href="./licences.txt">Licences</a>
        </footer>
      )}
      <Messages />
    </>
  );
}

function Masthead({ shown }: { shown: ViewEntry }) {
  return (
    <header class="masthead">
      <a class="brand" href="#/design">
        <img src="./icon.svg" alt="" width="24" height="24" />
        Trodden
      </a>
      <nav aria-label="Views">
        {views.map(({ id, label }) => (
          <a key={id} href={`#/${id}`} aria-current={id === shown.id ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <div class="masthead-tools">
        <EngineStatus />
        <LessonsButton />
        <ShareButton />
        <ThemeSwitch />
      </div>
    </header>
  );
}

function ThemeSwitch() {
  const dark = theme.value === "dark";
  return (
    <button
      type="button"
      class="button quiet"
      aria-label={dark ? "Use the light theme" : "Use the dark theme"}
      onClick={switchTheme}
    >
      <Icon name={dark ? "sun" : "moon"} />
    </button>
  );
}

/** Keeps a fault in one view from taking the navigation, and the reader's work, with it. */
function Guarded({ View }: Pick<ViewEntry, "View">) {
  const [error, retry] = useErrorBoundary(reportError);
  if (!error) return <View />;
  return (
    <Problem message={`This view could not be drawn: ${messageOf(error)}`}>
      <Button id="redraw" onClick={retry}>
        Draw it again
      </Button>
    </Problem>
  );
}
