import { useState } from "react";
import type { InferOutput } from "valibot";
import type { ExampleId } from "../../../examples/examples.ts";
import type { QueryName, QueryParameters, QueryResult } from "../../../runtime/query-types.ts";
import type { StateField } from "../../../state/state-field.ts";
import { useInputQuery } from "../../../state/use-query.ts";
import {
  defineTextField,
  useExampleGroup,
  withMode,
  type ExampleGroup,
} from "../../../ui/example-group.tsx";
import { synonymsState } from "../definition.ts";

/** `useInputQuery` that retains the last result during an input error, as on a half-typed line. */
export function useLastValidQuery<Name extends QueryName<"synonyms">>(
  name: Name,
  parameters: QueryParameters<"synonyms", Name> | undefined,
): [result: QueryResult<"synonyms", Name> | undefined, errorMessage: string | undefined] {
  const { result, inputError } = useInputQuery("synonyms", name, parameters);
  const [lastResult, setLastResult] = useState(result);
  if (result && result !== lastResult) setLastResult(result);
  return [inputError === undefined ? result : lastResult, inputError];
}

/** The example group of a mode with one text field, whose example belongs to `space`. */
export function useModeInput(
  mode: InferOutput<typeof synonymsState.mode.schema>,
  field: StateField<string>,
  example: string,
  space: ExampleId = "general-english",
): ExampleGroup<{ text: string }> {
  const group = useExampleGroup({
    space,
    fields: { text: defineTextField(field, example.trim()) },
  });
  return withMode(group, synonymsState.mode, mode);
}

export function describeInputError(subject: string, message: string, hasResult: boolean): string {
  return `The ${subject} cannot be read. ${message}${hasResult ? " The results are from the last valid input." : ""}`;
}
