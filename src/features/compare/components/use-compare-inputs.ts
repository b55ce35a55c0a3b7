import type { WordLists } from "../../../engine/methods/compare/measures.ts";
import { examples } from "../../../examples/examples.ts";
import type { StateField } from "../../../state/state-field.ts";
import { useWorkspace } from "../../../state/store.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { isExampleText } from "../../../ui/text-replacement.ts";
import { compareState } from "../definition.ts";
import type { TextList } from "../queries/score-list.ts";
import {
  splitNonEmptyLines,
  parseKeywords,
  parsePairs,
  parseSynonyms,
} from "../../../formats/compare-lists.ts";

export const modeLabels = {
  two: "Two texts",
  many: "One to many",
  pairs: "Listed pairs",
  all: "All against all",
};

type Mode = keyof typeof modeLabels;

/** The limit for "all" is lower, because its pair count is quadratic. */
export const MAX_TEXT_COUNT: Record<TextList["pairing"], number> = {
  many: 5001,
  pairs: 10_000,
  all: 1000,
};

export interface CompareField {
  value: string;
  onChange: (value: string) => void;
  /** Whether `value` is the field's default text or a small edit of it. */
  isDefault: boolean;
}

export interface CompareInputs {
  mode: Mode;
  setMode: (mode: Mode) => void;
  fields: Record<"a" | "b" | "many" | "pairs" | "all" | "keywords" | "synonyms", CompareField>;
  /** Undefined in mode "two", and for a list over `MAX_TEXT_COUNT`. */
  list?: TextList;
  /** Whether the two texts are still those that the view selected for their high cosine. */
  isSelectedPair: boolean;
  isTooLong: boolean;
  invalidLines: number[];
  wordLists: WordLists;
  invalidKeywords: string[];
}

function useTextField(field: StateField<string>, defaultValue = ""): CompareField {
  const [value = defaultValue, onChange] = useStateField(field);
  const isDefault = value === defaultValue || isExampleText(value, defaultValue);
  return { value, onChange, isDefault };
}

/** Returns undefined until the default texts have loaded. */
export function useCompareInputs(): CompareInputs | undefined {
  const source = useWorkspace((workspace) => workspace.source);
  const example = source.kind === "example" ? examples[source.example] : undefined;
  const [mode = "two", setMode] = useStateField(compareState.mode);
  const defaultsRequest = example && mode === "two" ? undefined : { query: example?.query };
  const defaults = useQuery("compare", "getDefaultTexts", defaultsRequest, { dependsOn: "model" });
  const [first, ...others] = defaults?.documents ?? [];
  const fields = {
    a: useTextField(compareState.a, example?.pair[0] ?? defaults?.a),
    b: useTextField(compareState.b, example?.pair[1] ?? defaults?.b),
    many: useTextField(compareState.many, others.join("\n")),
    pairs: useTextField(
      compareState.pairs,
      others
        .map((other, index) => `${index % 2 ? others[index - 1] : first} | ${other}`)
        .join("\n"),
    ),
    all: useTextField(compareState.all, defaults?.documents.join("\n")),
    keywords: useTextField(compareState.keywords),
  };
  // The example's synonyms apply only while every compared text is the example's.
  const comparedFields = {
    two: [fields.a, fields.b],
    many: [fields.a, fields.many],
    pairs: [fields.pairs],
    all: [fields.all],
  }[mode];
  const hasExampleTexts = comparedFields.every(({ isDefault }) => isDefault);
  const synonyms = useTextField(compareState.synonyms, hasExampleTexts ? example?.synonyms : "");

  if (defaultsRequest && !defaults) return undefined;

  const listText = mode === "two" ? "" : fields[mode].value;
  const lines = [...(mode === "many" ? [fields.a.value] : []), ...splitNonEmptyLines(listText)];
  const { texts, invalidLines } =
    mode === "pairs" ? parsePairs(listText) : { texts: lines, invalidLines: [] };
  const isTooLong = mode !== "two" && texts.length > MAX_TEXT_COUNT[mode];
  const { keywords, invalidEntries } = parseKeywords(fields.keywords.value);
  return {
    mode,
    setMode,
    fields: { ...fields, synonyms },
    list: mode === "two" || isTooLong ? undefined : { pairing: mode, texts },
    isSelectedPair:
      mode === "two" && !example && fields.a.value === defaults?.a && fields.b.value === defaults.b,
    isTooLong,
    invalidLines,
    wordLists: { keywords, synonyms: parseSynonyms(synonyms.value) },
    invalidKeywords: invalidEntries,
  };
}
