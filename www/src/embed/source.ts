import { decodeLink } from "../project/link.ts";
import { type Project, singleFileProject } from "../project/project.ts";

/** The project that a `<td-playground>` describes. Throws an error for its author if the markup is wrong. */
export async function projectOf(element: HTMLElement): Promise<Project> {
  const state = element.getAttribute("state");
  if (state !== null) return decodeLink(state.trim());

  const holder = element.querySelector("pre, textarea");
  if (!holder || element.textContent.trim() !== holder.textContent.trim()) {
    throw new Error("Put the source inside one <pre> or <textarea>: elsewhere, HTML reads A<int n> as a tag.");
  }
  const swallowed = [...holder.querySelectorAll("*")].find((child) => child instanceof HTMLUnknownElement);
  if (swallowed) {
    throw new Error(`HTML has read <${swallowed.localName}…> as a tag. Write < as &lt;, or use a <textarea>.`);
  }
  return singleFileProject(holder.textContent);
}
