import type { ComponentChildren, ComponentType } from "preact";
import { Choice } from "../../components/controls";
import { Group, ViewLayout } from "../../components/layout";
import { TerrainLegend } from "../../components/park";
import { CodeGroup } from "../../export/CodeGroup";
import type { Field } from "../../state/store";
import { bound } from "./parts";

interface Method {
  label: string;
  run: { shown: { value: { index: number } | undefined } };
  Stage: ComponentType;
  Controls: ComponentType;
  /** A section beneath the first screen. */
  More?: ComponentType;
  /** Python that gives the step with this number. */
  script: (index: number) => string;
  sources: string[];
}

interface Props<Name extends string> {
  title: string;
  lede: ComponentChildren;
  methods: Record<Name, Method>;
  method: Field<Name>;
  /** Choices that hold for all the methods. */
  children?: ComponentChildren;
}

/** A view that shows one of several methods at a time. */
export function MethodView<Name extends string>(props: Props<Name>) {
  const { title, lede, methods, method, children } = props;
  const { run, Stage, Controls, More, script, sources } = methods[method.value];
  const shown = run.shown.value;
  const options = (Object.keys(methods) as Name[]).map(
    (name) => [name, methods[name].label] as const,
  );
  return (
    <ViewLayout
      {...{ title, lede }}
      controls={
        <>
          <Group title="Method" leading>
            <Choice id="method" label="Method" bare {...bound(method)} options={options} />
            {children}
          </Group>
          <Controls />
          <TerrainLegend />
          <CodeGroup
            key={method.value}
            script={shown && (() => script(shown.index))}
            sources={sources}
          />
        </>
      }
      more={More && <More />}
    >
      <Stage />
    </ViewLayout>
  );
}
