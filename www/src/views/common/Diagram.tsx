import type { Encoding } from "tdlab";
import "./diagram.css";

const COLOURS = 4;

/** A `bits` value from its highest bit down, with one colour for the runs of each operand. */
export function Diagram({ encoding }: { encoding: Encoding }) {
  const { runs, record } = encoding;
  const operands = [...new Set(runs.flatMap(({ operand }) => operand ?? []))];
  const undrawn = runs.at(-1)?.low ?? 0;
  return (
    <ol class="diagram" aria-label={`The bits of ${record}`}>
      {runs.map(({ kind, high, low, text, operand }) => (
        <li
          key={low}
          data-kind={kind}
          data-colour={operand === null ? undefined : operands.indexOf(operand) % COLOURS}
          style={{ flexGrow: high - low + 1 }}
        >
          <span class="diagram-range">
            <span>{high}</span>
            {high > low && <span class="visually-hidden"> to </span>}
            {high > low && <span>{low}</span>}
          </span>
          <span class="visually-hidden">: </span>
          <span class="diagram-run">{text}</span>
        </li>
      ))}
      {undrawn > 0 && <li class="hint">The last {undrawn} bits are not drawn.</li>}
    </ol>
  );
}
