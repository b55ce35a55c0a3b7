import { createElement, Fragment, useEffect, type CSSProperties, type ReactElement } from "react";
import { isEmbedded, useDisplay } from "../state/display.ts";
import { useStore } from "../state/store.ts";
import { usePendingQueries } from "../state/use-query.ts";
import { useIsInspectorVisible } from "../ui/inspector-slot.tsx";
import { useFrameZoom } from "../ui/magnification.ts";
import type { FeatureDefinition } from "../features/feature-definition.ts";
import { features } from "../features/registry.ts";
import "./app.css";
import { CompactBar } from "./compact-bar.tsx";
import { DropZone, OwnTextDialog } from "./import/open-files.tsx";
import { createGuardedComponent, ErrorBoundary } from "./error-boundary.tsx";
import "./frame.css";
import { Header } from "./header.tsx";
import { Inspector } from "./inspector/inspector.tsx";
import { useUndo } from "./inspector/undo-controls.tsx";
import { Navigation, SkipLinks, useViewFocus } from "./navigation.tsx";
import { BuildNotices } from "./import/build-notices.tsx";
import { UpdateNotice } from "./offline/offline-panel.tsx";
import { StorageNotices } from "./saved/storage-notices.tsx";
import { Prefetcher } from "./prefetcher.ts";

const LessonPanel = createGuardedComponent(
  () => import("../features/lessons/components/lesson-panel.tsx"),
);
const viewElements = new Map(
  features.map((feature) => [feature, createElement(createGuardedComponent(feature.loadView))]),
);
const ImportDialog = createGuardedComponent(() => import("./import/import-dialog.tsx"));

export function App(): ReactElement {
  const view = useStore(
    (state) => features.find(({ route }) => route === state.view) ?? features[0],
  );
  const activeId = useStore((state) => state.activeId);
  const switchCount = useStore((state) => state.switchCount);
  const dialog = useStore((state) => state.dialog);
  const isInLesson = useStore((state) => state.lesson !== undefined);
  const isMinimal = useDisplay((display) => display.isPresenting) || isEmbedded;
  const isInspectorVisible = useIsInspectorVisible();
  const style = { "--magnification": useFrameZoom() } as CSSProperties;
  useUndo();
  useViewFocus(view.route, switchCount);
  useEffect(() => void (document.title = `${view.title} · LSA Explorer`), [view]);
  return (
    <div
      className="frame"
      style={style}
      data-is-minimal={isMinimal}
      data-is-inspector-visible={isInspectorVisible}
    >
      {!isMinimal && (
        <>
          <SkipLinks />
          <Header />
          <Navigation current={view} />
        </>
      )}
      {isInLesson && (
        <div className="lesson-area">
          <LessonPanel />
        </div>
      )}
      {/* Remounted on each workspace switch, so that no query result is rendered for the wrong corpus. */}
      <Fragment key={switchCount}>
        <MainPanel key={view.route} view={view} isMinimal={isMinimal} />
        {activeId && (
          <ErrorBoundary>
            <Inspector />
            <Prefetcher />
          </ErrorBoundary>
        )}
      </Fragment>
      {isMinimal && <CompactBar view={view} />}
      {dialog === "own-text" && <OwnTextDialog />}
      {dialog === "reading" && <ImportDialog />}
      {!isEmbedded && <DropZone />}
    </div>
  );
}

/** `isMinimal` is true while presenting or embedded. */
function MainPanel(props: { view: FeatureDefinition; isMinimal: boolean }): ReactElement {
  const { view, isMinimal } = props;
  const hasSpace = useStore((state) => state.activeId !== undefined);
  const isQuerying = usePendingQueries((count) => count > 0);
  const isBuilding = useStore((state) => state.build !== undefined);
  return (
    <main aria-labelledby="view-title" aria-busy={isQuerying || isBuilding}>
      {!isMinimal && <UpdateNotice />}
      <StorageNotices />
      <BuildNotices />
      <hgroup>
        <h1 id="view-title" tabIndex={-1}>
          {view.title}
        </h1>
        {!isMinimal && <p className="muted">{view.purpose}</p>}
      </hgroup>
      {hasSpace && viewElements.get(view)}
    </main>
  );
}
