import { MAIN_FILE, type Project, parseProject } from "./project.ts";

/** An example's `example.json`. It may also set any field of a project, such as `view`. */
interface Description {
  title: string;
  summary: string;
  /** The place in the gallery. The lowest opens on a first visit, so it must need no pack. */
  order: number;
}

interface Example extends Description {
  id: string;
}

const descriptions = import.meta.glob<Description>("./*/example.json", {
  base: "../../examples",
  eager: true,
  import: "default",
});
const sources = import.meta.glob<string>(["./*/*", "!**/example.json"], {
  base: "../../examples",
  eager: true,
  import: "default",
  query: "?raw",
});

export const examples: Example[] = Object.entries(descriptions)
  .map(([path, description]) => ({ ...description, id: path.split("/")[1] ?? path }))
  .sort((a, b) => a.order - b.order);

export function exampleProject(id: string | undefined): Project | undefined {
  const example = examples.find((example) => example.id === id);
  if (!example) return undefined;
  const folder = `./${id}/`;
  const files = Object.entries(sources)
    .filter(([path]) => path.startsWith(folder))
    .map(([path, text]) => ({ path: path.slice(folder.length), text }))
    .sort((a, b) => Number(b.path === MAIN_FILE) - Number(a.path === MAIN_FILE));
  return parseProject({ ...example, files });
}
