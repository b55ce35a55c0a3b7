import { memo, type ReactElement } from "react";
import type { PeopleOptions } from "../../../engine/methods/people/profiles.ts";
import { examples } from "../../../examples/examples.ts";
import { runQuery } from "../../../runtime/client.ts";
import { useWorkspace } from "../../../state/store.ts";
import { useInputQuery, useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { TextField } from "../../../ui/controls/fields.tsx";
import { formatCosine } from "../../../ui/format.ts";
import { DocumentChip } from "../../../ui/text/chips.tsx";
import { IgnoredWords } from "../../../ui/text/marked-text.tsx";
import { MatchLegend, MatchText } from "../../../ui/text/match-text.tsx";
import type { ViewProps } from "../../../ui/view.tsx";
import { noVectorReasons } from "../../../ui/wording.ts";
import { peopleState } from "../definition.ts";
import type { ExpertsResult } from "../queries/experts.ts";
import { ExpertsMathematics } from "./mathematics.tsx";
import { describeAffinity, formatPersonCount, PersonChip } from "./person.tsx";
import { RankingFigure } from "./ranking-figure.tsx";

export function useExpertsMode(people: PeopleOptions | undefined): ViewProps {
  const space = useSpace();
  const exampleTopic = useWorkspace(({ source }) =>
    source.kind === "example" ? examples[source.example].query : undefined,
  );
  const topicRequest = people && !exampleTopic ? {} : undefined;
  const defaultTopic = useQuery("search", "getDefaultQuery", topicRequest, { dependsOn: "model" });
  const [topic = exampleTopic ?? defaultTopic, setTopic] = useStateField(peopleState.topic);
  const request = people && topic !== undefined ? { people, topic } : undefined;
  const { result, inputError } = useInputQuery("people", "getExperts", request);
  if (!request || !result) return { summary: inputError };
  const { experts, personCount } = result;
  return {
    summary: <ExpertsSummary result={result} />,
    mathematics: experts.length > 0 && <ExpertsMathematics {...result} />,
    children: (
      <>
        <div className="row search-query">
          <TextField label="Topic" value={request.topic} onChange={setTopic} />
          <IgnoredWords marked={result.topic} />
        </div>
        {experts.length > 0 && (
          <div className="columns search-lists">
            <RankingFigure
              title="Experts"
              subtitle={`${experts.length} of ${formatPersonCount(personCount)}`}
              people={experts}
              getFullTable={() => runQuery(space, "people", "getExpertsTable", request)}
            />
            <ExpertPassages experts={experts} />
          </div>
        )}
      </>
    ),
  };
}

function ExpertsSummary({ result }: { result: ExpertsResult }): ReactElement {
  const { experts, personCount, topic, noVectorReason, pValue } = result;
  if (topic.text.trim() === "") return <>Type a topic to find who wrote about it.</>;
  if (noVectorReason)
    return <>The topic has no cosine with anyone: {noVectorReasons[noVectorReason]}.</>;
  if (experts.length === 0) return <>Nobody has a vector in these dimensions.</>;
  const [best, next] = [experts[0], experts.at(1)];
  const passage = best.passages.at(0);
  return (
    <>
      Of {formatPersonCount(personCount)}, <PersonChip name={best.name} /> is nearest to this topic,
      with a cosine of <strong>{formatCosine(best.cosine)}</strong>
      {next && (
        <>
          , followed by <PersonChip name={next.name} /> at {formatCosine(next.cosine)}
        </>
      )}
      . {describeAffinity(pValue, `${best.name}’s documents`)}
      {passage && (
        <>
          {" "}
          Their nearest passage is <DocumentChip id={passage.id} />.
        </>
      )}
    </>
  );
}

/** Memoized, so that typing in the topic field does not re-render it. */
const ExpertPassages = memo(function ExpertPassages({
  experts,
}: Pick<ExpertsResult, "experts">): ReactElement {
  const expertsWithPassages = experts.filter(({ passages }) => passages.length > 0);
  return (
    <section className="card" aria-label="Their nearest passages">
      <header className="row search-head">
        <h2>Their nearest passages</h2>
        <MatchLegend queryLabel="topic" />
      </header>
      <ol className="search-hits">
        {expertsWithPassages.map(({ name, passages }) => (
          <li key={name} className="card-stack people-expert">
            <h3>
              <PersonChip name={name} />
            </h3>
            {passages.map(({ id, cosine, match }) => (
              <div key={id}>
                <DocumentChip id={id} />{" "}
                <span className="muted number">{formatCosine(cosine)}</span>
                <MatchText match={match} />
              </div>
            ))}
          </li>
        ))}
      </ol>
      {expertsWithPassages.length === 0 && (
        <p className="muted">Nobody has a positive cosine with this topic.</p>
      )}
    </section>
  );
});
