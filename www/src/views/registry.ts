import type { ComponentType } from "preact";

/** The default export of `views/<id>/view.ts`. The folder's name is the view's id in links, so it never changes. */
export interface ViewDefinition {
  title: string;
  /** The place among the tabs. */
  order: number;
  /** The endings of the files that the view edits itself, such as ".ll". They get no tab beside the sources. */
  inputs?: string[];
  /** Imports the component, so that it is downloaded only when the view is opened. */
  load(): Promise<{ default: ComponentType }>;
}

export interface View extends ViewDefinition {
  id: string;
}

export const views: View[] = Object.entries(
  import.meta.glob<ViewDefinition>("./*/view.ts", { eager: true, import: "default" }),
)
  .map(([path, definition]) => ({ ...definition, id: path.split("/")[1] ?? path }))
  .sort((a, b) => a.order - b.order);

export const viewWithInput = (path: string): View | undefined =>
  views.find((view) => view.inputs?.some((ending) => path.endsWith(ending)));
