const [MIN, MAX] = [20, 80];
const KEY_STEPS: Record<string, number> = { ArrowLeft: -4, ArrowRight: 4 };

/** The movable line between the panes, at a percentage of its parent's width. */
export function Divider({ percent, onMove }: { percent: number; onMove(percent: number): void }) {
  const move = (to: number) => onMove(Math.min(Math.max(to, MIN), MAX));
  return (
    <hr
      class="divider"
      tabIndex={0}
      aria-label="Width of the editor"
      aria-orientation="vertical"
      aria-valuemin={MIN}
      aria-valuemax={MAX}
      aria-valuenow={Math.round(percent)}
      onKeyDown={({ key }) => move(percent + (KEY_STEPS[key] ?? 0))}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        const panes = currentTarget.parentElement?.getBoundingClientRect();
        if (panes && currentTarget.hasPointerCapture(pointerId)) move(((clientX - panes.left) / panes.width) * 100);
      }}
    />
  );
}
