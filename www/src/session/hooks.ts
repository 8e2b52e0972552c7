import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Arguments, Method, Result } from "../engine/protocol.ts";
import { messageOf } from "../errors.ts";
import { type OptionValue, withFile } from "../project/project.ts";
import type { Session } from "./session.ts";

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("useSession needs a SessionContext");
  return session;
}

interface Query<T> {
  /** Absent until the first answer. After that it is the previous answer until the next one arrives. */
  value?: T;
  error?: string;
}

/** The result of a `Workspace` method, asked again after each evaluation and when the arguments change. */
export function useQuery<M extends Method>(method: M, ...args: Arguments<M>): Query<Result<M>> {
  const session = useSession();
  const evaluation = session.evaluation.value;
  const [query, setQuery] = useState<Query<Result<M>>>({});
  // A plain effect would wait for the next frame before asking.
  useLayoutEffect(() => {
    if (!evaluation) return setQuery({});
    let isCurrent = true;
    session.call(method, ...args).then(
      (value) => isCurrent && setQuery({ value }),
      (error) => isCurrent && setQuery({ error: messageOf(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [session, evaluation, method, JSON.stringify(args)]);
  return query;
}

type Widened<T> = T extends string ? string : T extends number ? number : boolean;

/** A view's option, kept in links and saved work. Name it `view.option`, and never reuse a name for another meaning. */
export function useOption<T extends OptionValue>(name: string, initial: T): [Widened<T>, (value: Widened<T>) => void] {
  const session = useSession();
  const stored = session.project.value.options[name];
  const set = (value: OptionValue) => {
    const { [name]: _, ...others } = session.project.peek().options;
    session.update({ options: value === initial ? others : { ...others, [name]: value } });
  };
  return [(typeof stored === typeof initial ? stored : initial) as Widened<T>, set];
}

/** The text of a view's input file, which is added to the project with `initial` if it is not there yet. */
export function useInputFile(path: string, initial: string): string {
  const session = useSession();
  const file = session.file(path);
  useEffect(() => {
    if (file) return;
    session.update({ files: withFile(session.project.peek().files, { path, text: initial, pristine: true }) });
  }, [session, file, path, initial]);
  return file?.text ?? initial;
}
