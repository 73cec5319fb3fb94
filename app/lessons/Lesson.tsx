/** The band that leads through the lessons, in the place of a view's heading. */
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../components/controls";
import { Icon } from "../components/Icon";
import { bandHeight, useInView } from "../components/size";
import { useAnswer } from "../playback";
import { announce, notify } from "../shell/messages";
import { borrowed } from "../state/store";
import * as model from "./model";
import { QUESTIONS, STOPS } from "./questions";
import "./lessons.css";

export function LessonsButton() {
  const open = borrowed.value;
  return (
    <Button id="lessons" icon="lessons" onClick={open ? model.closeLessons : model.openLesson}>
      Lessons
    </Button>
  );
}

export function Lesson() {
  return borrowed.value ? <Band /> : null;
}

/** How much taller the band is than the heading that it replaces. The other views make up for it. */
const EXTRA_HEIGHT = 74;

function Band() {
  const { title, view, asks, task, numbers, explains } = model.question.value;
  const [stage, place] = [model.stage.value, model.place.value];
  const band = useRef<HTMLElement>(null);
  const [words, inView] = useInView<HTMLParagraphElement>();

  const args = { lab: { ...model.setUp.value, ...task.outcome?.() } };
  const found = useAnswer<Record<string, number>>(
    `lessons.${numbers}`,
    stage === "predict" ? undefined : args,
    model.setUp.value,
  );
  const answer = stage === "answer" && found.value && explains(found.value);

  useLayoutEffect(() => {
    bandHeight.value = view === "design" ? EXTRA_HEIGHT : 0;
  }, [view]);
  useLayoutEffect(
    () => () => {
      bandHeight.value = 0;
      if (!band.current?.contains(document.activeElement)) return;
      document.querySelector<HTMLElement>('[data-control="lessons"]')?.focus();
    },
    [],
  );

  // The button that was pressed has gone, so the focus moves to what took its place.
  useLayoutEffect(() => words.current?.focus(), [model.setUp.value, model.guess.value]);
  useEffect(() => {
    if (!answer) return;
    if (document.activeElement === document.body) words.current?.focus({ preventScroll: true });
    announce(`${verdict()} ${answer}`);
  }, [Boolean(answer)]);
  useReminder(words, inView, Boolean(answer));

  const parts = QUESTIONS.filter((each) => each.title === title);
  const part = parts.length > 1 ? `, part ${parts.indexOf(QUESTIONS[place]) + 1}` : "";
  return (
    <section ref={band} class="lesson" aria-label="Lesson" data-stage={stage}>
      <div class="lesson-head">
        <p class="note">
          Lesson {STOPS.indexOf(title) + 1} of {STOPS.length}
          {part}
        </p>
        <h2>{title}</h2>
        <Stops />
        <button
          type="button"
          class="button quiet"
          aria-label="Leave lessons"
          onClick={() => model.closeLessons()}
        >
          Leave <Icon name="close" />
        </button>
      </div>
      <div class="lesson-body">
        <p ref={words} class="lesson-words" tabIndex={-1} data-testid="lesson-words">
          {stage === "predict" ? (
            asks
          ) : answer ? (
            <>
              <strong>{verdict()}</strong> {answer}
            </>
          ) : (
            <>
              <strong>{prediction()} Now find out.</strong> {found.error ?? task.says}
            </>
          )}
        </p>
        <Actions answered={Boolean(answer)} />
      </div>
      {stage === "try" && <Spotlight control={task.control} />}
    </section>
  );
}

/** Follows a reader who has scrolled off to the controls, until the answer has been seen. */
function useReminder(
  words: RefObject<HTMLElement | null>,
  inView: boolean,
  answered: boolean,
): void {
  const seen = useRef(false);
  const trying = model.stage.value === "try" && !model.altered.value;
  useEffect(() => {
    // Just after a scroll, `inView` is a frame behind.
    const inSight = inView && (words.current?.getBoundingClientRect().bottom ?? 0) > 0;
    seen.current = answered && (seen.current || inSight);
    if (inSight || seen.current) return;
    if (answered) {
      return notify(verdict(), { action: { label: "Read why", run: () => scrollTo({ top: 0 }) } });
    }
    if (trying) {
      const action = { label: "Do it for me", run: model.perform };
      return notify(model.question.value.task.says, { action });
    }
  }, [inView, answered, trying]);
}

function prediction(): string {
  return `You predict “${model.question.value.options[model.guess.value as number]}”.`;
}

function verdict(): string {
  const { right, truth } = model.question.value;
  return `${model.guess.value === right ? "Right" : "Not so"}: ${truth}.`;
}

function Stops() {
  return (
    <div class="lesson-stops">
      {STOPS.map((title, stop) => (
        <button
          key={title}
          type="button"
          title={title}
          aria-label={`Lesson ${stop + 1}: ${title}`}
          aria-current={title === model.question.value.title ? "step" : undefined}
          onClick={() => model.openLesson(QUESTIONS.findIndex((each) => each.title === title))}
        >
          {stop + 1}
        </button>
      ))}
    </div>
  );
}

function Actions({ answered }: { answered: boolean }) {
  const { options } = model.question.value;
  const [stage, place] = [model.stage.value, model.place.value];
  const last = place === QUESTIONS.length - 1;
  const next = () => (last ? model.closeLessons() : model.openLesson(place + 1));
  return (
    <div class="lesson-actions">
      {stage === "predict" && (
        <fieldset>
          <legend>Predict:</legend>
          {options.map((option, index) => (
            <Button key={option} id="guess" onClick={() => model.predict(index)}>
              {option}
            </Button>
          ))}
        </fieldset>
      )}
      {stage === "try" && !model.altered.value && (
        <Button id="lesson-perform" onClick={model.perform}>
          Do it for me
        </Button>
      )}
      {answered && last && (
        <>
          <Button id="lesson-paint" onClick={() => model.closeLessons("paint")}>
            Paint a park
          </Button>
          <Button id="lesson-walk" onClick={() => model.closeLessons("walk")}>
            Be the expert
          </Button>
        </>
      )}
      {model.altered.value && (
        <>
          <Button id="lesson-again" onClick={model.openLesson}>
            Set it up again
          </Button>
          <span class="note">You have changed the set-up that this lesson speaks of.</span>
        </>
      )}
      <span class="lesson-aside">
        {place === 0 && (
          <span class="note">Your own work is safe, and returns when you leave.</span>
        )}
        <Button id="lesson-next" kind={answered ? "primary" : "quiet"} onClick={next}>
          {!answered ? "Skip" : last ? "Finish" : "Next"}
          <Icon name="onward" />
        </Button>
      </span>
    </div>
  );
}

/** Rings the control that the task takes. Its id is the lesson's own, never a reader's text. */
function Spotlight({ control }: { control: string }) {
  const selector = `[data-control="${control}"]:not(:focus-visible)`;
  return (
    <style>{`${selector} { box-shadow: var(--spotlight); border-radius: var(--radius) }`}</style>
  );
}
