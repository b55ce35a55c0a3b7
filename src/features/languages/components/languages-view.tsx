import { Fragment, type ReactElement } from "react";
import { examples } from "../../../examples/examples.ts";
import { useWorkspace } from "../../../state/store.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { SegmentedControl } from "../../../ui/controls/fields.tsx";
import { formatCount, pluralize } from "../../../ui/format.ts";
import { DocumentChip, TermChip } from "../../../ui/text/chips.tsx";
import { Notice, View } from "../../../ui/view.tsx";
import { languagesState } from "../definition.ts";
import type { LanguagesOverview } from "../queries/overview.ts";
import { EXAMPLE_ID, FallbackContext, openLanguagesExample, site } from "./fallback-example.tsx";
import { useHeldOutMode } from "./held-out-mode.tsx";
import { ImportButtons } from "./import-dialog.tsx";
import "./languages.css";
import { useSearchMode } from "./search-mode.tsx";
import { useTranslationsMode } from "./translations-mode.tsx";

const modeLabels = { search: "Search", words: "Translations", test: "Held-out test" };

export default function LanguagesView(): ReactElement {
  const [mode = "search", setMode] = useStateField(languagesState.mode);
  const overview = useQuery("languages", "getLanguagesOverview", site, { dependsOn: "model" });
  const getOverviewIfActive = (candidate: typeof mode): typeof overview =>
    mode === candidate ? overview : undefined;
  // Modes are hooks, not components, so that the mode selector stays mounted and retains focus.
  const content = {
    search: useSearchMode(getOverviewIfActive("search")),
    words: useTranslationsMode(getOverviewIfActive("words")),
    test: useHeldOutMode(getOverviewIfActive("test")),
  }[mode];
  return (
    <FallbackContext value={overview?.isFallback ?? false}>
      <View summary={content.summary} mathematics={content.mathematics}>
        {overview && <CorpusNotices overview={overview} />}
        <div className="row languages-header">
          <SegmentedControl
            label="Mode"
            hideLabel
            choices={modeLabels}
            value={mode}
            onChange={setMode}
          />
          <ImportButtons
            isAligned={!overview || (!overview.isFallback && overview.alignedCount > 0)}
          />
        </div>
        <div className={`card-stack languages-mode${overview?.isFallback ? " fallback" : ""}`}>
          {content.children}
        </div>
      </View>
    </FallbackContext>
  );
}

/** Notices about the fallback example and about unaligned, misaligned or unlabeled documents. */
function CorpusNotices({ overview }: { overview: LanguagesOverview }): ReactElement {
  const title = useWorkspace((workspace) => workspace.title);
  const { isFallback, languages, documentCount, alignedCount } = overview;
  const { terms, shared, unlabeled, misaligned } = overview;
  if (isFallback) {
    return (
      <Notice actions={{ "Open it as the corpus": () => openLanguagesExample() }}>
        <p>
          “{title}” has no second language, so this is the{" "}
          <strong>Universal Declaration of Human Rights</strong> (United Nations, 1948) in a space
          of its own: {pluralize(documentCount, "paragraph")},{" "}
          {pluralize(languages.length, "language")}, k = {examples[EXAMPLE_ID].settings.k}. The
          header’s k and settings apply once you open it.
        </p>
      </Notice>
    );
  }
  return (
    <>
      {alignedCount === 0 && (
        <Notice>
          <p>
            These texts are not aligned. The languages are linked only by the terms that they share,{" "}
            {formatCount(shared.count)} of {formatCount(terms)}
            {shared.count > 0 ? ", such as " : ", so nothing can be found across them. "}
            {shared.terms.map((term, index, { length }) => (
              <Fragment key={term}>
                <span className="languages-nowrap">
                  <TermChip term={term} />
                  {index < length - 1 ? "," : "."}
                </span>{" "}
              </Fragment>
            ))}
            The held-out test measures the loss in accuracy.
          </p>
        </Notice>
      )}
      {misaligned && (
        <Notice>
          <p>
            From about <DocumentChip id={misaligned.id} />, the {misaligned.language} texts seem not
            to translate the {languages[0]} ones that they are joined with, judging by lengths,
            names and numbers. Results across these languages may be wrong.
          </p>
        </Notice>
      )}
      {unlabeled.count > 0 && (
        <Notice>
          <p>
            This view excludes {pluralize(unlabeled.count, "document")}, such as{" "}
            <DocumentChip id={unlabeled.ids[0]} />. A document must list its languages, and have one
            paragraph for each.
          </p>
        </Notice>
      )}
    </>
  );
}
