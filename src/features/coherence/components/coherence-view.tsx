import type { ReactElement } from "react";
import { DEFAULT_SEED } from "../../../engine/baselines/samplers.ts";
import { riverEssay } from "../../../examples/river-essay.ts";
import { runQuery } from "../../../runtime/client.ts";
import { useInputQuery, useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { Card } from "../../../ui/card.tsx";
import { DataField } from "../../../ui/controls/data-field.tsx";
import { SegmentedControl } from "../../../ui/controls/fields.tsx";
import { defineTextField, ExampleSource, useExampleGroup } from "../../../ui/example-group.tsx";
import { GeneralEnglishNotice } from "../../../ui/general-english-notice.tsx";
import { View } from "../../../ui/view.tsx";
import { describeMissingDocument } from "../../../ui/wording.ts";
import { coherenceState } from "../definition.ts";
import { BreaksCard } from "./breaks-card.tsx";
import { CoherenceSummary } from "./coherence-summary.tsx";
import { CosineMatrixFigure } from "./cosine-matrix-figure.tsx";
import { CoherenceMathematics } from "./mathematics.tsx";
import { CoherenceProfileFigure } from "./profile-figure.tsx";
import { ESSAY_CREDIT, SourceHint, SourcePicker, type TextChoice } from "./source-picker.tsx";
import { IndicesCard, ShufflesFigure } from "./statistics-cards.tsx";
import "./coherence.css";

export default function CoherenceView(): ReactElement {
  const space = useSpace();
  const [requested, setRequestedSource] = useStateField(coherenceState.source);
  const source = useQuery("coherence", "getSourceText", { requested }, { dependsOn: "model" });
  const [ownText, setOwnText] = useStateField(coherenceState.text);
  const [savedTexts = [], setSavedTexts] = useStateField(coherenceState.savedTexts);
  const group = useExampleGroup({
    space: "general-english",
    fields: { text: defineTextField(coherenceState.text, riverEssay) },
    dependentFields: [coherenceState.source],
  });
  const field = group.fields.text;
  // A corpus text is shown until its first edit, which makes it the user's input.
  const isCorpusText = ownText === undefined && source?.choice !== undefined;
  const data = isCorpusText
    ? { value: source.text, isEdited: false, edit: field.replace, replace: field.replace }
    : field;
  const [level = "sentences", setLevel] = useStateField(coherenceState.level);
  const [seed = DEFAULT_SEED, setSeed] = useStateField(coherenceState.seed);
  const [selectedIndex, setSelectedIndex] = useStateField(coherenceState.joint);
  const request = { text: data.value ?? "", level, seed };
  const passages = source && source.documents.length > 1 ? source.text.split("\n\n") : [];
  const isFromCorpus = [passages[0], passages.at(-1)].some(
    (text) => text && request.text.includes(text),
  );
  const { result, inputError } = useInputQuery(
    "coherence",
    "getCoherenceProfile",
    source && { ...request, selectedIndex, isFromCorpus },
  );
  if (!source || !(result || inputError)) return <View />;

  const { page, shuffles, missingId } = result ?? {};
  const transitionProps = result && page && { result, page, onSelect: setSelectedIndex };
  const isEmpty = request.text.trim() === "";
  const errorMessage = missingId === undefined ? inputError : describeMissingDocument(missingId);

  const isUserText = !isCorpusText && group.origin === "user";
  const userTexts = isUserText ? [ownText ?? "", ...savedTexts] : savedTexts;
  const fieldChoice: TextChoice = isUserText ? { kind: "user", index: 0 } : { kind: "example" };

  /** Displays `choice`, and moves the user's displayed text to `savedTexts`. */
  function selectText(choice: TextChoice): void {
    const userIndex = choice.kind === "user" ? choice.index : -1;
    const otherTexts = userTexts.filter((text, index) => index !== userIndex && text.trim());
    group.reset();
    setSavedTexts(otherTexts.length > 0 ? otherTexts : undefined);
    setSelectedIndex(undefined);
    if (choice.kind === "user") setOwnText(userTexts[userIndex] ?? "");
    else if (choice.kind !== "example") setRequestedSource(choice);
  }
  const showExample = group.isExampleSpace
    ? () => selectText({ kind: "example" })
    : group.showExample;

  return (
    <View
      summary={
        isEmpty
          ? "There is no text to measure yet."
          : (errorMessage ?? <CoherenceSummary {...result!} />)
      }
      mathematics={transitionProps && <CoherenceMathematics {...result} />}
    >
      <GeneralEnglishNotice
        view="coherence"
        isEdited={data.isEdited}
        coverage={result?.knownWordFraction ?? 1}
      />
      {!isCorpusText && (
        <ExampleSource
          group={{ ...group, showExample }}
          prompt="Type or paste a text, or select one from the corpus."
        >
          {ESSAY_CREDIT}
        </ExampleSource>
      )}
      <div className="row">
        <SourcePicker
          source={source}
          userTexts={userTexts.length > 0 ? userTexts : [""]}
          hasExample={group.isExampleSpace}
          value={isCorpusText ? source.choice! : fieldChoice}
          onChange={selectText}
        />
        <SegmentedControl
          label="Compare"
          choices={{ sentences: "Sentences", paragraphs: "Paragraphs" }}
          value={level}
          onChange={(nextLevel) => {
            setLevel(nextLevel);
            setSelectedIndex(undefined);
          }}
        />
      </div>
      {transitionProps && (
        <CoherenceProfileFigure
          {...transitionProps}
          getFullTable={() => runQuery(space, "coherence", "getTransitionTable", request)}
        />
      )}
      <div className="columns">
        <Card title="The text" subtitle="type or paste your own">
          <DataField
            prose
            label="Text to measure"
            rows={14}
            data={data}
            errorMessage={errorMessage}
            hint={isCorpusText && <SourceHint {...source} />}
          />
        </Card>
        {transitionProps && (
          <CosineMatrixFigure
            {...transitionProps}
            getFullTable={() => runQuery(space, "coherence", "getCosineMatrixTable", request)}
          />
        )}
      </div>
      {transitionProps && (
        <BreaksCard {...transitionProps} documents={isCorpusText ? source.documents : []} />
      )}
      {transitionProps && (
        <div className="columns">
          <IndicesCard {...result} />
          {shuffles && <ShufflesFigure {...result} onShuffle={() => setSeed(seed + 1)} />}
        </div>
      )}
    </View>
  );
}
