import type { ReactElement, ReactNode } from "react";
import { TextField } from "../../../ui/controls/fields.tsx";
import { IgnoredWords } from "../../../ui/text/marked-text.tsx";
import { noVectorReasons } from "../../../ui/wording.ts";
import type { ParsedQuery } from "../queries/search.ts";

interface QueryFieldProps {
  label: string;
  value: string;
  onChange: (text: string) => void;
  query?: ParsedQuery;
  children?: ReactNode;
}

export function QueryField({ query, children, ...field }: QueryFieldProps): ReactElement {
  return (
    <div className="row languages-query">
      <TextField {...field} />
      {children}
      {query && <IgnoredWords marked={query.marked} />}
    </div>
  );
}

/** The query text in quotation marks, followed by its detected language. */
export function QuotedQuery({ query: { marked, language } }: { query: ParsedQuery }): ReactElement {
  const text = marked.text.trim();
  return (
    <>
      “<bdi className="own">{text.length > 60 ? `${text.slice(0, 60)}…` : text}</bdi>”
      {language && ` (${language})`}
    </>
  );
}

/** Unconnected languages are orthogonal, so cosines below 0.005 reflect only rounding. */
export function isRelated({ cosine }: { cosine: number }): boolean {
  return cosine >= 0.005;
}

export function describeEmptyResult({ marked, noVectorReason }: ParsedQuery): string {
  if (marked.text.trim() === "") return "Type one or more words in any of the languages.";
  return noVectorReason
    ? `It has no cosine with anything: ${noVectorReasons[noVectorReason]}.`
    : "Nothing in another language is near it: no shared term or aligned text links the languages in the first k dimensions.";
}
