import { signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A ref for an element, and that element's width in CSS pixels (0 until it is laid out). */
export function useWidth<T extends HTMLElement>(): [RefObject<T | null>, number] {
  const element = useRef<T>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measured = element.current as T;
    const measure = () => setWidth(measured.clientWidth);
    // Waiting a frame keeps a change of height from feeding back into the same observation.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    measure();
    observer.observe(measured);
    return () => observer.disconnect();
  }, []);
  return [element, width];
}

const windowHeight = signal(innerHeight);
addEventListener("resize", () => {
  windowHeight.value = innerHeight;
});

/** What a lesson takes from the first screen. */
export const bandHeight = signal(0);

/** The height that is left on the first screen when `taken` pixels go to other things. */
export const useRoom = (taken: number, least = 300) =>
  Math.max(least, windowHeight.value - bandHeight.value - taken);

/** A ref for an element, and whether any of it is on screen. */
export function useInView<T extends HTMLElement>(): [RefObject<T | null>, boolean] {
  const element = useRef<T>(null);
  const [inView, setInView] = useState(false);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      for (const { isIntersecting } of entries) setInView(isIntersecting);
    });
    observer.observe(element.current as T);
    return () => observer.disconnect();
  }, []);
  return [element, inView];
}
