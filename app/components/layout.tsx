/** The frame of a view: a title, controls at the side, and figures in columns. */
import type { ComponentChildren } from "preact";
import { capitalise } from "../format";
import "./layout.css";

interface Parent {
  children?: ComponentChildren;
}

interface ViewProps extends Parent {
  title: string;
  /** A sentence or two on what the view is for. */
  lede: ComponentChildren;
  controls: ComponentChildren;
  /** Further sections, beneath the first screen. */
  more?: ComponentChildren;
}

export function ViewLayout({ title, lede, controls, more, children }: ViewProps) {
  return (
    <article class="view">
      <header class="view-heading">
        <h1>{title}</h1>
        <p>{lede}</p>
      </header>
      <div class="view-stage">{children}</div>
      <div class="view-controls">{controls}</div>
      {more && <div class="view-more">{more}</div>}
    </article>
  );
}

interface GroupProps extends Parent {
  title: string;
  /** It decides what the figures show, so on a phone it comes before them. */
  leading?: boolean;
}

/** Controls under a small heading. It disappears when all of them are hidden. */
export function Group({ title, leading, children }: GroupProps) {
  return (
    <section class={leading ? "group leading" : "group"}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** Equal columns, as many as fit at `min` pixels each. */
export function Columns({ min = 220, children }: Parent & { min?: number }) {
  return (
    <div class="columns" style={{ "--column": `${min}px` }}>
      {children}
    </div>
  );
}

/** Four figures in a row, or two by two, but never three and one. On a phone, charts go singly. */
export function Quartet({ charts, children }: Parent & { charts?: boolean }) {
  return <div class={charts ? "columns quartet charts" : "columns quartet"}>{children}</div>;
}

/** A titled part of `more`: prose at the side, figures beside it. */
export function Section(props: Parent & { title: string; text: ComponentChildren }) {
  return (
    <section class="section">
      <div>
        <h2>{props.title}</h2>
        {props.text}
      </div>
      <div class="view-stage">{props.children}</div>
    </section>
  );
}

/** Says why there is no result; draws nothing without a message. */
export function Problem({ message, children }: Parent & { message: string | undefined }) {
  if (!message) return null;
  return (
    <div class="problem" role="alert">
      <p>{/^[a-z]+ /.test(message) ? capitalise(message) : message}</p>
      {children}
    </div>
  );
}

interface StatProps extends Parent {
  label: string;
  testId?: string;
  tone?: "learner" | "expert";
}

/** A headline number. Put several in a `<div class="stats">`. */
export function Stat({ label, testId, tone, children }: StatProps) {
  return (
    <p class="stat">
      <span class="note">{label}</span>
      <strong class={tone} data-testid={testId}>
        {children}
      </strong>
    </p>
  );
}
