import { useState, type ReactElement } from "react";
import { MAX_DIMENSIONS, type Settings } from "../../engine/settings.ts";
import { estimateMemory } from "../../engine/space/memory.ts";
import { stemmingLanguages, stopWordLanguages } from "../../engine/text/languages.ts";
import { findPreset, resolveWeighting } from "../../engine/weighting/schemes.ts";
import { getActiveWorkspace, useWorkspace } from "../../state/store.ts";
import { getDefaultSettings } from "../../state/url.ts";
import { useQuery } from "../../state/use-query.ts";
import { useSpace } from "../../state/use-space.ts";
import { changeBuildConfig, changeSettings } from "../../state/workspaces.ts";
import {
  Checkbox,
  NumberField,
  Select,
  TextArea,
  useCommitOnLeave,
  createFieldBinder,
} from "../../ui/controls/fields.tsx";
import { Definitions } from "../../ui/definitions/definitions.tsx";
import { formatBytes, capitalize, pluralize, formatList } from "../../ui/format.ts";
import * as words from "../../ui/wording.ts";
import "./settings.css";

const methodHints = {
  term: "Λ = I. All dimensions have equal weight; words are the rows of U.",
  document: "Λ = Σ⁻¹. Leading dimensions have less weight; documents are the rows of V.",
  context: "Λ = Σ. Leading dimensions have more weight; words are the rows of U Σ.",
};

const methodChoices = (["term", "document", "context"] as const).map(
  (method): [typeof method, string] => [
    method,
    `${words.methodLabels[method]} (${words.methodScalings[method]})`,
  ],
);

export function SettingsPanel(): ReactElement {
  const id = useWorkspace((workspace) => workspace.id);
  const settings = useWorkspace((workspace) => workspace.settings);
  const weighting = resolveWeighting(settings.weighting);
  const preset = findPreset(weighting);
  const memory = estimateMemory({ ...useSpace(), dimensions: settings.dimensions });
  const { extraStopWords, excludedTerms } = settings;

  const bindSetting = createFieldBinder(settings, changeSettings);
  const bindWeighting = createFieldBinder(weighting, (part) => {
    const changed = { ...weighting, ...part };
    changeSettings({ weighting: findPreset(changed) ?? changed });
  });
  function resetSettings(): void {
    const defaults = getDefaultSettings(getActiveWorkspace().source);
    changeBuildConfig(id, { settings: { ...defaults, extraStopWords, excludedTerms } });
  }

  return (
    <div className="settings-columns">
      <TermSettings settings={settings} />
      <div>
        <fieldset>
          <legend>Weighting</legend>
          <Select
            label="Preset"
            choices={{ ...words.presetLabels, ...(!preset && { custom: "Custom" }) }}
            value={preset ?? "custom"}
            onChange={(name) => name !== "custom" && changeSettings({ weighting: name })}
          />
          {(preset === "scikit-learn" || preset === "gensim") && (
            <small className="muted">
              Only the weighting is {preset}’s. The terms and text vectors are those set here, so
              cosines can differ from {preset}’s.
            </small>
          )}
          <Select
            label="Local weight"
            choices={words.localWeightLabels}
            {...bindWeighting("local")}
          />
          <Select
            label="Global weight"
            choices={words.globalWeightLabels}
            {...bindWeighting("global")}
          />
          <Checkbox label="Scale documents to unit length" {...bindWeighting("unitLength")} />
          <NumberField
            label="Dimensions to compute"
            commitsOnBlur
            min={1}
            max={MAX_DIMENSIONS}
            {...bindSetting("dimensions")}
          />
          {memory > 1e7 && (
            <small className="muted">
              Building takes about {formatBytes(memory)} of memory, excluding the text.
            </small>
          )}
        </fieldset>
        <fieldset>
          <legend>Text vectors</legend>
          <Select label="Method" choices={methodChoices} {...bindSetting("method")} />
          <small className="muted">{methodHints[settings.method]}</small>
          <Checkbox
            label="Normalise word vectors"
            value={settings.wordLengths === "equalised"}
            onChange={(isOn) => changeSettings({ wordLengths: isOn ? "equalised" : "computed" })}
          />
          <Select
            label="Length correction"
            choices={words.lengthCorrectionLabels}
            {...bindSetting("lengthRemedy")}
          />
        </fieldset>
      </div>
      <button className="button small" onClick={resetSettings}>
        Back to the defaults
      </button>
      <Definitions />
    </div>
  );
}

function getLanguageChoices<Name extends string>(
  names: readonly Name[],
): [Name | "none", string][] {
  return (["none", ...names] as const).map((name) => [name, capitalize(name)]);
}

function TermSettings({ settings }: { settings: Settings }): ReactElement {
  const space = useSpace();
  const bindSetting = createFieldBinder(settings, changeSettings);
  return (
    <fieldset>
      <legend>Terms</legend>
      {space.isMatrix ? (
        <small className="muted">This corpus is a matrix, so its terms are taken as given.</small>
      ) : (
        <>
          <Select
            label="Stop words"
            choices={getLanguageChoices(stopWordLanguages)}
            {...bindSetting("stopWords")}
          />
          <StopWordsField entries={settings.extraStopWords} />
          <Select
            label="Stemming"
            choices={getLanguageChoices(stemmingLanguages)}
            {...bindSetting("stemming")}
          />
          <Checkbox label="Case-sensitive" {...bindSetting("keepCase")} />
          <Checkbox label="Keep numbers" {...bindSetting("keepNumbers")} />
        </>
      )}
      <NumberField
        label="Minimum document frequency"
        commitsOnBlur
        min={1}
        placeholder={space.settings.minDocuments ? "auto" : String(space.minDocuments)}
        {...bindSetting("minDocuments")}
      />
      <NumberField
        label="Maximum document frequency (%)"
        commitsOnBlur
        min={0.1}
        max={100}
        step="any"
        value={Number((100 * settings.maxDocumentShare).toPrecision(12))}
        onChange={(percent = 100) => changeSettings({ maxDocumentShare: percent / 100 })}
      />
      <NumberField
        label="Maximum vocabulary size"
        commitsOnBlur
        min={1}
        placeholder="all"
        {...bindSetting("maxTerms")}
      />
      <small className="muted">
        A word’s document frequency is the number of documents that contain it. If the vocabulary
        size is limited, the words with the highest document frequency are kept.
      </small>
    </fieldset>
  );
}

const MAX_EXPLAINED_ENTRIES = 500;

function parseEntries(text: string): string[] {
  return text.match(/[^\s,;]+/g) ?? [];
}

/** The user's own stop words, with the words of the corpus that each entry removes. */
function StopWordsField({ entries }: { entries: string[] }): ReactElement {
  // Each change rebuilds the space, so the draft is committed when it is complete, not per keystroke.
  const [draft, setDraft] = useState<string>();
  const draftEntries = draft === undefined ? entries : parseEntries(draft);
  const explanations = useQuery(
    "vocabulary",
    "explainStopWords",
    draftEntries.length > 0 ? { entries: draftEntries } : undefined,
    { dependsOn: "model" },
  );

  function commitDraft(): void {
    if (draft !== undefined) changeSettings({ extraStopWords: draftEntries });
    setDraft(undefined);
  }
  useCommitOnLeave(draft !== undefined, commitDraft);

  const earlierCount = (explanations?.length ?? 0) - MAX_EXPLAINED_ENTRIES;
  return (
    <>
      <TextArea
        label="Additional stop words"
        placeholder="Additional stop words, separated by spaces. Press Enter to apply."
        rows={2}
        value={draft ?? entries.join(" ")}
        onChange={setDraft}
        onBlur={commitDraft}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
          event.preventDefault();
          commitDraft();
        }}
      />
      {explanations && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
        <ul className="stop-word-effects muted" aria-label="What each entry removes" tabIndex={0}>
          {/* The latest entry comes first, where it is visible without scrolling. */}
          {explanations
            .slice(-MAX_EXPLAINED_ENTRIES)
            .toReversed()
            .map(({ entry, words }) => (
              <li key={entry}>
                <bdi>{entry}</bdi> {describeRemoval(words)}
              </li>
            ))}
          {earlierCount > 0 && (
            <li>and {pluralize(earlierCount, "earlier entry", "earlier entries")}</li>
          )}
        </ul>
      )}
    </>
  );
}

function describeRemoval(words: { word: string; count: number }[]): string {
  if (words.length === 0) return "contains no word, so it removes nothing";
  const phrases = words.map(
    ({ word, count }) =>
      `“${word}” (${count === 0 ? "not in the corpus" : pluralize(count, "time")})`,
  );
  return `removes ${formatList(phrases)}`;
}
