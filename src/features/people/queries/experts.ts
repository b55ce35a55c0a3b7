import { getProfiles, type PeopleOptions } from "../../../engine/methods/people/profiles.ts";
import { testAffinity } from "../../../engine/methods/people/significance-tests.ts";
import { findExperts } from "../../../engine/methods/people/similar-people.ts";
import type { NoVectorReason, Space } from "../../../engine/space/space.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { annotateText, type AnnotatedText } from "../../../runtime/shared/annotated-text.ts";
import { explainMatch, type MatchExplanation } from "../../../runtime/shared/matches.ts";

const EXPERT_COUNT = 10;
const EXPERTS_WITH_PASSAGES = 5;

interface ExpertsRequest {
  people: PeopleOptions;
  topic: string;
}

export interface ExpertsResult {
  k: number;
  personCount: number;
  topic: AnnotatedText;
  noVectorReason?: NoVectorReason;
  /** Of the rank test for the first expert, corrected for the number of people. */
  pValue?: number;
  experts: {
    name: string;
    cosine: number;
    passages: { id: string; cosine: number; match: MatchExplanation }[];
  }[];
}

export function getExperts(space: Space, { people, topic }: ExpertsRequest): ExpertsResult {
  const profiles = getProfiles(space, people);
  const query = space.getTermCounts(topic);
  function getMatch(id: string): MatchExplanation {
    const document = space.getDocumentIndex(id)!;
    const termCounts = space.getDocumentTermCounts(document);
    return explainMatch(space, query, { text: space.documents[document].text, termCounts }, "lsa");
  }
  const experts = findExperts(space, topic, { ...people, limit: EXPERT_COUNT });
  const vector = experts.length > 0 ? space.vector(query) : undefined;
  return {
    pValue:
      vector && testAffinity(profiles, space.documentTable.getCosines(vector), experts[0].name),
    k: space.k,
    personCount: profiles.people.length,
    topic: annotateText(space, topic),
    noVectorReason: profiles.space.whyNoVector(query),
    experts: experts.map((expert, rank) => ({
      ...expert,
      passages: (rank < EXPERTS_WITH_PASSAGES && expert.cosine > 0 ? expert.passages : [])
        .filter(({ cosine }) => cosine > 0)
        .map((passage) => ({ ...passage, match: getMatch(passage.id) })),
    })),
  };
}

export function getExpertsTable(space: Space, { people, topic }: ExpertsRequest): Table {
  const experts = findExperts(space, topic, { ...people, limit: Infinity, passages: 1 });
  const rows = experts.map(({ name, cosine, passages }) => {
    const best = passages.at(0);
    const text = best && space.documents[space.getDocumentIndex(best.id)!].text;
    return [name, cosine, best?.id, best?.cosine, text];
  });
  return { columns: ["person", "cosine", "nearest passage", "its cosine", "its text"], rows };
}
