import * as v from "valibot";
import { defaultPacks } from "./packs.ts";

export const LLVM_VERSIONS = [22, 23, 24];
export const MAIN_FILE = "main.td";

const strings = v.optional(v.array(v.string()), []);

const File = v.object({
  path: v.pipe(v.string(), v.nonEmpty()),
  text: v.string(),
  /** Set while the text is still what the folder held, or what a view began with. */
  pristine: v.optional(v.boolean()),
});

/**
 * Everything that a link, an embed or saved work holds. Those must open in every later release, so a field may be
 * added, with a default, but any other change needs a new `FORMAT` and a migration from this one.
 */
const Project = v.object({
  /** The user's own files: TableGen sources, and the inputs of views. */
  files: v.pipe(
    v.array(File),
    v.check((files) => new Set(files.map((file) => file.path)).size === files.length),
  ),
  /** The file to evaluate. It may be one of a folder or a pack. */
  main: v.optional(v.string(), MAIN_FILE),
  /** The file in the editor, if not the main one. */
  active: v.optional(v.string()),
  settings: v.optional(
    v.object({ includeDirs: strings, defines: strings, llvmVersion: v.optional(v.number(), 22) }),
    {},
  ),
  /** The version of each pack that may supply files. */
  packs: v.optional(v.record(v.string(), v.string()), defaultPacks),
  /** The name of the folder that supplies the other files. */
  folder: v.optional(v.string()),
  view: v.optional(v.string(), "records"),
  /** Views' options, named `view.option`. */
  options: v.optional(v.record(v.string(), v.union([v.string(), v.number(), v.boolean()])), {}),
});

export const FORMAT = 1;

export type Project = v.InferOutput<typeof Project>;
export type ProjectFile = v.InferOutput<typeof File>;
export type OptionValue = Project["options"][string];

/** Checks data from outside and fills in the defaults. Throws if it is not a project. */
export const parseProject = (data: unknown): Project => v.parse(Project, data);

export const newProject = (fields: v.InferInput<typeof Project>): Project => parseProject(fields);

export const singleFileProject = (text: string): Project => newProject({ files: [{ path: MAIN_FILE, text }] });

/** The files with `file` in place of its namesake, or else at the end. */
export function withFile(files: ProjectFile[], file: ProjectFile): ProjectFile[] {
  const index = files.findIndex(({ path }) => path === file.path);
  return index < 0 ? [...files, file] : files.with(index, file);
}

export const editedFiles = (project: Project): ProjectFile[] => project.files.filter((file) => !file.pristine);

/** Whether `project` differs from `original` by more than where the user is looking. */
export function isEdited(project: Project, original: Project): boolean {
  const [now, before] = [editedFiles(project), editedFiles(original)];
  const hasSameFiles = now.length === before.length && now.every((file, index) => file === before[index]);
  return !hasSameFiles || (["main", "settings", "packs"] as const).some((key) => project[key] !== original[key]);
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
