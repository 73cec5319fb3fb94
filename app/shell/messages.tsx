/** Messages to the reader: notices that are seen, and announcements that are only heard. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Icon } from "../components/Icon";

interface Notice {
  text: string;
  kind: "info" | "error";
  action?: { label: string; run: () => void };
}

const notices = signal<Notice[]>([]);
const announcement = signal("");

function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** Shows a message. Errors and offers stay until dismissed, which the returned function does. */
export function notify(text: string, options: Partial<Omit<Notice, "text">> = {}): () => void {
  const notice: Notice = { text, kind: "info", ...options };
  notices.value = [...notices.peek().filter((other) => other.text !== text), notice].slice(-3);
  if (notice.kind === "info" && !notice.action) setTimeout(() => dismiss(notice), 5000);
  return () => dismiss(notice);
}

let announcedAt = 0;

/** Has screen readers say something. Things announced together are said one after the other. */
export function announce(text: string): void {
  const together = performance.now() - announcedAt < 100;
  announcement.value = together ? `${announcement.peek()} ${text}` : text;
  announcedAt = performance.now();
}

/** Announces a result once it has stopped changing, so that a drag or a run is not read aloud. */
export function useAnnouncement(text: string | undefined): void {
  useEffect(() => {
    if (!text) return;
    const timer = setTimeout(() => announce(text), 600);
    return () => clearTimeout(timer);
  }, [text]);
}

export function Messages() {
  return (
    <>
      <div class="visually-hidden" role="status" data-testid="announcement">
        {announcement}
      </div>
      <div class="notices" aria-live="polite">
        {notices.value.map((notice) => (
          <div
            key={notice.text}
            class={`notice ${notice.kind}`}
            role={notice.kind === "error" ? "alert" : undefined}
          >
            <p>{notice.text}</p>
            {notice.action && (
              <button
                type="button"
                class="button"
                onClick={() => {
                  dismiss(notice);
                  notice.action?.run();
                }}
              >
                {notice.action.label}
              </button>
            )}
            <button
              type="button"
              class="button quiet"
              aria-label="Dismiss"
              onClick={() => dismiss(notice)}
            >
              <Icon name="close" />
            </button>
          </div>
        ))}
      </div>
    </>
  );
}
