import type { ReactNode } from "react";
import type { PeopleOptions } from "../../../engine/methods/people/profiles.ts";
import { runQuery } from "../../../runtime/client.ts";
import { useInputQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { Select, TextField } from "../../../ui/controls/fields.tsx";
import { formatCosine, pluralize } from "../../../ui/format.ts";
import { TermChips } from "../../../ui/text/chips.tsx";
import type { ViewProps } from "../../../ui/view.tsx";
import { peopleState } from "../definition.ts";
import type { NearestPeopleResult } from "../queries/nearest-people.ts";
import { MeanCosineByLengthFigure, PairwiseCosinesFigure } from "./length-correction-figures.tsx";
import { NearestMathematics } from "./mathematics.tsx";
import { correctionNames, describeAffinity, formatPersonCount, PersonChip } from "./person.tsx";
import { RankingFigure } from "./ranking-figure.tsx";

export function useNearestMode(people: PeopleOptions | undefined): ViewProps {
  const space = useSpace();
  const [nameInput, setPerson] = useStateField(peopleState.person);
  const request = people && { people, person: nameInput };
  const { result, inputError } = useInputQuery("people", "getNearestPeople", request);
  if (!people || !result) return { summary: inputError };
  const { person, names, nearest, lengthCorrection } = result;
  return {
    summary: <NearestSummary result={result} />,
    mathematics: <NearestMathematics result={result} />,
    children: (
      <>
        <div className="row">
          {names ? (
            <Select
              label="Person"
              choices={names.toSorted(new Intl.Collator("en", { numeric: true }).compare)}
              value={nameInput !== undefined && names.includes(nameInput) ? nameInput : person.name}
              onChange={setPerson}
            />
          ) : (
            <TextField label="Person" value={nameInput ?? person.name} onChange={setPerson} />
          )}
          <span className="muted">
            {!names && !person.isFound && `Nobody has that name. ${person.name}: `}
            {pluralize(person.documents, "document")}, {pluralize(person.length, "token")}
            {person.words.length > 0 && "; most distinctive:"}
          </span>
          <TermChips terms={person.words} />
        </div>
        {nearest.length > 0 && (
          <>
            <div className="columns">
              <RankingFigure
                title="Nearest people"
                subtitle={`to ${person.name}`}
                people={nearest}
                lengthCorrection={lengthCorrection}
                getFullTable={() =>
                  runQuery(space, "people", "getNearestTable", { people, person: person.name })
                }
              />
              <MeanCosineByLengthFigure
                result={result}
                getFullTable={() => runQuery(space, "people", "getPeopleTable", people)}
              />
            </div>
            <PairwiseCosinesFigure
              result={result}
              getFullTable={() => runQuery(space, "people", "getPairsTable", people)}
            />
          </>
        )}
      </>
    ),
  };
}

function NearestSummary({ result }: { result: NearestPeopleResult }): ReactNode {
  const { person, nearest, personCount, field, k, pValue, coauthoredCount } = result;
  const { uncorrected, corrected, lengthCorrection } = result;
  if (personCount === 1) {
    return `The field “${field}” names only ${person.name}, so there is nobody to compare.`;
  }
  if (nearest.length === 0) {
    return (
      <>
        <PersonChip name={person.name} /> has no cosine with anyone: in {pluralize(k, "dimension")},{" "}
        {correctionNames[lengthCorrection]}, their vector or everyone else’s is zero.
      </>
    );
  }
  return (
    <>
      Of {formatPersonCount(personCount)}, the nearest to <PersonChip name={person.name} /> is{" "}
      <PersonChip name={nearest[0].name} />, with a cosine of{" "}
      <strong>{formatCosine(nearest[0].cosine)}</strong>
      {coauthoredCount > 0 && ` and ${pluralize(coauthoredCount, "co-authored document")}`}.{" "}
      {describeAffinity(pValue, `That person’s ${coauthoredCount > 0 ? "other " : ""}documents`)}{" "}
      Without length correction, two people have a mean cosine of{" "}
      <strong>{formatCosine(uncorrected.meanCosine)}</strong>
      {lengthCorrection !== "none" && (
        <>
          ; {correctionNames[lengthCorrection]}, it is{" "}
          <strong>{formatCosine(corrected.meanCosine)}</strong>
        </>
      )}
      .
    </>
  );
}
