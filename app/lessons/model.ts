/**
 * Where the reader stands in the lessons.
 *
 * A lesson borrows the lab and stays in one view. Closing it, or going to another view, brings the
 * reader's own work back, so nothing that takes effort is ever made in a lab that is not stored.
 */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { notify } from "../shell/messages";
import { goTo, route } from "../shell/route";
import type { Lab } from "../state/schema";
import { borrowed, borrowLab, lab, openLab, ownLab } from "../state/store";
import { GATE } from "../state/world";
import { QUESTIONS } from "./questions";

export const place = signal(0);
export const question = computed(() => QUESTIONS[place.value]);

/** The option chosen. */
export const guess = signal<number>();
const tried = signal(false);
export const stage = computed(() =>
  guess.value === undefined ? "predict" : tried.value ? "answer" : "try",
);

/** The lab as the lesson set it up. */
export const setUp = signal<Lab>(lab.peek());

function premises({ world, demonstrations, copy, learn, design }: Lab): string {
  const { control } = question.value.task;
  const weights = world.terrains
    .map(({ letter, weight }) => [letter, design.weights[letter] ?? weight])
    .concat([[GATE, design.weights[GATE] ?? world.gate]]);
  return JSON.stringify([
    world,
    demonstrations,
    { ...copy, cloning: null, dagger: null, smile: null },
    [learn.example, learn.method, learn.ascent.edits, learn.secondOrder.edits],
    weights.filter(([letter]) => control !== `weight-${letter}`),
  ]);
}

/** Whether the reader has changed something that the lesson's words take for granted. */
export const altered = computed(() => premises(lab.value) !== premises(setUp.value));

export function predict(option: number): void {
  batch(() => {
    guess.value = option;
    const { begin } = question.value.task;
    if (!begin) return;
    tried.value = false;
    begin();
    setUp.value = { ...setUp.value, design: lab.value.design };
  });
}

/** Does the task, and brings its effect into sight: on a phone that is further down. */
export function perform(): void {
  const { task } = question.value;
  task.perform();
  const watched = document.querySelector(task.watch);
  const box = watched?.getBoundingClientRect();
  if (box && (box.top < 0 || box.bottom > innerHeight))
    watched?.scrollIntoView({ block: "center" });
}

let cameFrom = route.peek();
let dismissFarewell: (() => void) | undefined;

function show(view: string): void {
  route.value = view;
  goTo(view);
  scrollTo({ top: 0 });
}

export function openLesson(index = place.value): void {
  dismissFarewell?.();
  if (!borrowed.value) cameFrom = route.value;
  batch(() => {
    place.value = index;
    guess.value = undefined;
    tried.value = false;
    borrowLab(question.value.lab);
    setUp.value = lab.value;
    show(question.value.view);
  });
}

export function closeLessons(view = cameFrom): void {
  batch(() => {
    if (place.value === QUESTIONS.length - 1 && stage.value === "answer") place.value = 0;
    openLab(ownLab.value);
    show(view);
  });
}

effect(() => {
  if (!borrowed.value) return;
  if (route.value !== question.value.view) {
    untracked(() => {
      openLab(ownLab.value);
      dismissFarewell = notify("Your own lab is back. Press Lessons to carry on where you were.");
    });
  } else if (!altered.value && question.value.task.done()) tried.value = true;
});
