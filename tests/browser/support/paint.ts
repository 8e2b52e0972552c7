/** Runs in the page: the time from the next key press to the end of the frame that first shows `text`. */
export function watchForPaint(element: Element, text: string) {
  const milliseconds = new Promise<number>((resolve) => {
    let pressed = 0;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), { once: true, capture: true });
    const observer = new MutationObserver(() => {
      if (!element.textContent.includes(text)) return;
      observer.disconnect();
      // A task that is queued in a frame's callback runs once the frame is painted.
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    });
    observer.observe(element, { subtree: true, childList: true, characterData: true });
  });
  return { milliseconds };
}
