import { backEnds } from "../project/back-ends.ts";
import { examples } from "../project/examples.ts";
import { Popover } from "../ui/Popover.tsx";

export function ExamplesMenu() {
  return (
    <Popover label="Examples" icon="book">
      {(close) => (
        <nav class="menu" aria-label="Examples">
          {examples.map(({ id, title, summary }) => (
            <a key={id} class="menu-item" href={`#example/${id}`} onClick={close}>
              {title}
              <span class="hint">{summary}</span>
            </a>
          ))}
          {backEnds.length > 0 && <h2>LLVM's back ends</h2>}
          {backEnds.map(({ title }) => (
            <a key={title} class="menu-item" href={`#target/${title}`} onClick={close}>
              {title}
            </a>
          ))}
        </nav>
      )}
    </Popover>
  );
}
