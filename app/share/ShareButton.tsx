import { useMemo, useRef, useState } from "preact/hooks";
import { Button, Choice } from "../components/controls";
import { Dialog } from "../components/Dialog";
import { Icon } from "../components/Icon";
import { Group, Problem } from "../components/layout";
import { CopyButton } from "../export/CopyButton";
import { counted } from "../format";
import { download } from "../shell/download";
import { route } from "../shell/route";
import { lab } from "../state/store";
import { EmbedOptions } from "./EmbedOptions";
import { DEFAULT_LAB, fileText, type Opened, readFile, readText, refusal } from "./format";
import { KeptLabs } from "./KeptLabs";
import { linkTo, MAX_LINK, pack } from "./link";
import { keepWork, openOver } from "./work";
import "./share.css";

/** Some mail and chat programs cut links that are longer. */
const SAFE_LINK = 2000;

export function ShareButton() {
  const [open, setOpen] = useState(false);
  function show() {
    keepWork();
    setOpen(true);
  }
  return (
    <>
      <button type="button" class="button share-button" onClick={show}>
        <Icon name="share" />
        <span>Save and share</span>
      </button>
      {open && (
        <Dialog title="Save and share" onClose={() => setOpen(false)}>
          <Sharing />
          <Saving onOpened={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}

function Sharing() {
  const [form, setForm] = useState("link");
  // A run may go on behind the dialog. The link is that of the moment when it was opened.
  const packed = useMemo(() => pack(lab.peek()), []);
  if (packed.length > MAX_LINK) return <p>This lab is too large for a link. Save it to a file.</p>;
  const link = linkTo(route.value, packed);
  return (
    <>
      <Choice
        id="share-form"
        label="Share as"
        bare
        value={form}
        options={[
          ["link", "A link"],
          ["embed", "An embed"],
        ]}
        onChange={setForm}
      />
      {form === "link" ? <Link link={link} /> : <EmbedOptions link={link} />}
      {route.value === "data" && (
        <p class="note">
          The maps and tracks in this view stay on this device: no link, embed or lab file has them.
        </p>
      )}
    </>
  );
}

function Link({ link }: { link: string }) {
  return (
    <>
      <p>
        The link holds your parks, walks, settings and place in each run, so whoever opens it sees
        the same numbers.
        {link.length > SAFE_LINK &&
          ` At ${counted(link.length, "character")} some mail and chat programs will cut it; a file is safer.`}
      </p>
      <input
        type="text"
        class="share-text"
        aria-label="Link"
        readOnly
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="row">
        <CopyButton text={link}>Copy the link</CopyButton>
      </div>
    </>
  );
}

function Saving({ onOpened }: { onOpened: () => void }) {
  const chooser = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<string>();
  async function open(noun: string, read: () => Opened | Promise<Opened>) {
    try {
      openOver(await read(), `The ${noun}`);
      onOpened();
    } catch (error) {
      setProblem(refusal(`This ${noun}`, error));
    }
  }
  function openChosen() {
    const input = chooser.current as HTMLInputElement;
    const file = input.files?.[0];
    // Choosing the same file again, once it is mended, must count as a change.
    input.value = "";
    if (file) open("file", () => readFile(file));
  }
  const save = () => download("trodden-lab.json", fileText(lab.value, route.value));
  return (
    <>
      <Group title="As a file">
        <div class="row">
          <Button id="save-lab" icon="download" onClick={save}>
            Save to a file
          </Button>
          <Button id="open-lab" onClick={() => chooser.current?.click()}>
            Open a file
          </Button>
          <input ref={chooser} type="file" accept=".json,.txt" hidden onChange={openChosen} />
        </div>
      </Group>
      <Problem message={problem} />
      <Group title="In this browser">
        <KeptLabs
          onOpen={({ text, view }) => open("earlier lab", () => ({ ...readText(text), view }))}
        />
        <div class="row">
          <Button id="new-lab" onClick={() => open("new lab", () => ({ lab: DEFAULT_LAB }))}>
            Start a new lab
          </Button>
        </div>
      </Group>
    </>
  );
}
