import { useEffect, useState } from "preact/hooks";
import { Button, Select } from "../components/controls";
import { Dialog } from "../components/Dialog";
import { Group, Problem } from "../components/layout";
import { download } from "../shell/download";
import { route } from "../shell/route";
import { CopyButton } from "./CopyButton";
import { Listing } from "./Listing";
import "./export.css";

interface Props {
  /** Writes a script that prints the numbers on screen. Leave it out while there are none. */
  script?: () => string;
  /** The files of the method on show, its own first, such as "learners/dagger.py". */
  sources: string[];
}

/** The last of a view's controls: "Copy as Python" and "Show the source". */
export function CodeGroup({ script, sources }: Props) {
  const [code, setCode] = useState<string>();
  const [reading, setReading] = useState(false);
  return (
    <Group title="In Python">
      <div class="row code-buttons">
        <Button id="python" disabled={!script} onClick={() => setCode(script?.())}>
          Copy as Python
        </Button>
        <Button id="source" onClick={() => setReading(true)}>
          Show the source
        </Button>
      </div>
      {code && <ScriptDialog code={code} onClose={() => setCode(undefined)} />}
      {reading && <SourceDialog files={sources} onClose={() => setReading(false)} />}
    </Group>
  );
}

function ScriptDialog({ code, onClose }: { code: string; onClose: () => void }) {
  return (
    <Dialog title="This view as a script" wide onClose={onClose}>
      <p>
        With the <code>trodden</code> library installed, this prints the numbers on screen.
      </p>
      <Listing label="Script" code={code} />
      <div class="row">
        <CopyButton text={code} atOnce>
          Copy
        </CopyButton>
        <Button id="save-script" onClick={() => download(`trodden_${route.value}.py`, code)}>
          Save as a file
        </Button>
      </div>
    </Dialog>
  );
}

function SourceDialog({ files, onClose }: { files: string[]; onClose: () => void }) {
  const [file, choose] = useState(files[0]);
  const [texts, setTexts] = useState<Record<string, string>>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    import("./sources").then(
      ({ sources }) => setTexts(sources),
      () => setProblem("The source could not be downloaded. Check the connection and reload."),
    );
  }, []);
  return (
    <Dialog title="The source" wide onClose={onClose}>
      <div class="row source-choice">
        <p>This is the code that runs on this page.</p>
        <Select
          id="source-file"
          label="File"
          bare
          value={file}
          options={files.map((name) => [name, `trodden/${name}`] as const)}
          onChange={choose}
        />
      </div>
      <Problem message={problem} />
      {texts && <Listing key={file} label="Source" code={texts[`./${file}`]} />}
    </Dialog>
  );
}
