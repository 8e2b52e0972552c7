import type { Page } from "@playwright/test";

export const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** Runs in the page, and leaves its promise in `window.painted`. Without an input event it counts from the navigation. */
export function watchForPaint({ selector, pattern, awaitsInput }) {
  window.painted = new Promise<number>((resolve) => {
    let start = awaitsInput ? undefined : 0;
    for (const type of ["keydown", "beforeinput", "click", "drop"]) {
      addEventListener(type, (event) => (start ??= event.timeStamp), { once: true, capture: true });
    }
    const shown = () => document.querySelector(selector)?.textContent;
    const isShown = (text?: string) => (typeof pattern === "string" ? text?.includes(pattern) : pattern.test(text));
    const observer = new MutationObserver(() => {
      if (start === undefined || !isShown(shown())) return;
      observer.disconnect();
      // A task that is queued in a frame's callback runs once the frame is painted.
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
  });
}

/** The milliseconds from the first input event of `act` to the end of the frame that shows `pattern` in `selector`. */
export async function timeToPaint(page: Page, selector: string, pattern: string | RegExp, act: () => Promise<unknown>) {
  await page.evaluate(watchForPaint, { selector, pattern, awaitsInput: true });
  await act();
  return page.evaluate<number>("painted");
}
