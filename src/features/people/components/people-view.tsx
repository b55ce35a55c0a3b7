import type { ReactElement } from "react";
import type { NameSplit } from "../../../engine/methods/people/names.ts";
import { useQuery } from "../../../state/use-query.ts";
import { setStateField, useStateField } from "../../../state/use-state-field.ts";
import { openExample } from "../../../state/workspaces.ts";
import { SegmentedControl, Select } from "../../../ui/controls/fields.tsx";
import { View } from "../../../ui/view.tsx";
import { lengthCorrectionLabels } from "../../../ui/wording.ts";
import { peopleState } from "../definition.ts";
import { useCommunitiesMode } from "./communities-mode.tsx";
import { useExpertsMode } from "./experts-mode.tsx";
import { NameDecisionsPanel, useNameCorrections } from "./name-decisions.tsx";
import { useNearestMode } from "./nearest-mode.tsx";
import "./people.css";
import { useReviewersMode } from "./reviewers-mode.tsx";

const modeLabels = {
  nearest: "Similar people",
  communities: "Communities",
  experts: "Experts",
  reviewers: "Reviewers",
};
const splitLabels: Record<NameSplit, string> = {
  guess: "Automatic",
  commas: "At commas too",
  semicolons: "At semicolons only",
  never: "Never",
};

export default function PeopleView(): ReactElement {
  const fields = useQuery("people", "getFields", {}, { dependsOn: "model" });
  const [mode = "nearest", setMode] = useStateField(peopleState.mode);
  const [lengthRemedy = "centre", setLengthCorrection] = useStateField(peopleState.remedy);
  const [split = "guess", setSplit] = useStateField(peopleState.split);
  const [selectedField, setField] = useStateField(peopleState.field);
  const field = fields?.names.find((name) => name === selectedField) ?? fields?.guess;
  const [corrections, setCorrections] = useNameCorrections(field);
  const people = field === undefined ? undefined : { field, split, lengthRemedy, corrections };
  const getOptionsIfActive = (candidate: typeof mode): typeof people =>
    mode === candidate ? people : undefined;
  // Modes are hooks, not components, so that the mode selector stays mounted and retains focus.
  const content = {
    nearest: useNearestMode(getOptionsIfActive("nearest")),
    communities: useCommunitiesMode(getOptionsIfActive("communities")),
    experts: useExpertsMode(getOptionsIfActive("experts")),
    reviewers: useReviewersMode(getOptionsIfActive("reviewers")),
  }[mode];
  if (!fields) return <View />;
  if (field === undefined) return <PersonFieldPrompt fields={fields.names} />;
  return (
    <View summary={content.summary} mathematics={content.mathematics}>
      <SegmentedControl
        label="Mode"
        hideLabel
        choices={modeLabels}
        value={mode}
        onChange={setMode}
      />
      <div className="row">
        <Select label="Person field" choices={fields.names} value={field} onChange={setField} />
        {(fields.listFields.includes(field) || split !== "guess") && (
          <Select label="Split names" choices={splitLabels} value={split} onChange={setSplit} />
        )}
        <Select
          label="Length correction for people"
          choices={lengthCorrectionLabels}
          value={lengthRemedy}
          onChange={setLengthCorrection}
        />
      </div>
      <NameDecisionsPanel people={people!} onChange={setCorrections} />
      {content.children}
    </View>
  );
}

const MAX_LISTED_FIELDS = 30;

function PersonFieldPrompt({ fields }: { fields: string[] }): ReactElement {
  const reason =
    fields.length === 0 ? "it has no metadata" : "none of its metadata fields seems to name people";
  return (
    <View
      summary={`This corpus has no person field: ${reason}. To compare people, the view must know who wrote each document.`}
    >
      <section className="card card-stack">
        <h2>Try the example</h2>
        <p>
          Compare the US presidents, cluster them into communities, find experts on a topic and
          assign reviewers to papers. This corpus stays in the corpus menu.
        </p>
        <div className="row">
          <button className="button primary" onClick={() => openExample("state-of-the-union")}>
            Open State of the Union
          </button>
        </div>
      </section>
      <section className="card card-stack">
        <h2>Or use your own corpus</h2>
        <p>
          Open a table with a column such as “author”, where a cell may list several names, or a
          folder with a sub-folder for each person.
        </p>
        {fields.length > 0 && (
          <div className="row people-field-buttons">
            {fields.slice(0, MAX_LISTED_FIELDS).map((field) => (
              <button
                key={field}
                className="button"
                onClick={() => setStateField(peopleState.field, field)}
              >
                Use “{field}” as the person field
              </button>
            ))}
          </div>
        )}
      </section>
    </View>
  );
}
