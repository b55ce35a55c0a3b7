import { examples } from "../../examples/examples.ts";
import type { Provenance } from "../../formats/project/project.ts";
import type { BuiltSpace } from "../../state/store.ts";
import { describeSource } from "../../features/corpus/components/describe-import.ts";

/** Where a space's documents came from and what was changed, by this user or by a link's sender. */
export function getProvenance({ buildConfig: { source, edits }, summary }: BuiltSpace): Provenance {
  const inherited = source.kind === "files" ? source.provenance : undefined;
  const example = source.kind === "example" ? examples[source.example] : undefined;
  const description = example
    ? `“${example.title}” (${example.credit})`
    : summary.report && describeSource(summary.report);
  const excluded = new Set(edits.excluded);
  const editedIds = [...(inherited?.editedIds ?? []), ...edits.texts.map(({ id }) => id)];
  return {
    description: description ?? inherited?.description,
    // The id of an excluded document must not reach a link.
    editedIds: [...new Set(editedIds)].filter((id) => !excluded.has(id)),
    excludedCount: (inherited?.excludedCount ?? 0) + excluded.size,
  };
}
