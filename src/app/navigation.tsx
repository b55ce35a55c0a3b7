import { groups } from "d3-array";
import { useEffect, useRef, type ReactElement } from "react";
import { shallow } from "zustand/shallow";
import type { FeatureDefinition } from "../features/feature-definition.ts";
import { features } from "../features/registry.ts";
import { setPresenting, useDisplay } from "../state/display.ts";
import { useStore } from "../state/store.ts";
import { SegmentedControl } from "../ui/controls/fields.tsx";
import { Popover } from "../ui/controls/popover.tsx";
import { setTheme, useTheme } from "../ui/theme.ts";
import { OfflinePanel } from "./offline/offline-panel.tsx";
import "./navigation.css";

/** Centers `link`. `scrollIntoView` would also move the Tab key's starting point. */
function scrollLinkIntoView(link: HTMLElement | null): void {
  const list = link?.closest("nav");
  list?.scrollTo({
    left: link!.offsetLeft - (list.clientWidth - link!.offsetWidth) / 2,
    top: link!.offsetTop - list.clientHeight / 2,
  });
}

export function Navigation({ current }: { current: FeatureDefinition }): ReactElement {
  return (
    <div className="navigation">
      <nav aria-label="Views">
        {groups(features, ({ section }) => section).map(([section, views]) => (
          <ul key={section} aria-label={section} data-section={section}>
            {views.map(({ route, title }) => (
              <li key={route}>
                <a
                  ref={route === current.route ? scrollLinkIntoView : undefined}
                  href={`#/${route}`}
                  aria-current={route === current.route ? "page" : undefined}
                >
                  {title}
                </a>
              </li>
            ))}
          </ul>
        ))}
      </nav>
      <DisplayTools />
    </div>
  );
}

/** The page-level controls: presentation mode, theme and offline use. */
function DisplayTools(): ReactElement {
  const preference = useTheme((theme) => theme.preference);
  return (
    <section className="display-tools" aria-label="This page">
      <button className="button small present" onClick={() => setPresenting(true)}>
        Present
      </button>
      <Popover label="Theme" buttonClass="small" className="opens-right tool-panel">
        <SegmentedControl
          label="Theme"
          hideLabel
          choices={{ system: "System", light: "Light", dark: "Dark" }}
          value={preference}
          onChange={setTheme}
        />
      </Popover>
      <Popover label="Offline" buttonClass="small" className="opens-right tool-panel">
        <OfflinePanel />
      </Popover>
    </section>
  );
}

export function SkipLinks(): ReactElement {
  const hasInspector = useStore((state) => state.activeId !== undefined);
  return (
    <>
      <SkipLink to="view-title">Skip to the view</SkipLink>
      {hasInspector && <SkipLink to="inspector">Skip to the inspector</SkipLink>}
    </>
  );
}

function SkipLink({ to, children }: { to: string; children: string }): ReactElement {
  return (
    <a
      className="button primary skip-link"
      href={`#${to}`}
      onClick={(event) => {
        // The URL fragment holds the route, so the link must not change it.
        event.preventDefault();
        document.getElementById(to)!.focus();
      }}
    >
      {children}
    </a>
  );
}

/**
 * Focuses the view's heading when the route, the workspace or the presentation mode changes. A
 * control that is likely to be used again, such as a lesson's Next button, keeps the focus.
 */
export function useViewFocus(route: string, switchCount: number): void {
  const isPresenting = useDisplay((display) => display.isPresenting);
  const previousState = useRef({ route, switchCount, isPresenting });
  useEffect(() => {
    const before = previousState.current;
    previousState.current = { route, switchCount, isPresenting };
    const isSame = shallow(before, previousState.current);
    // Do not move the focus on the initial load, or take it from an embedding page.
    if (isSame || before.switchCount === 0 || !document.hasFocus()) return;
    if (document.activeElement?.matches("body, .navigation nav a"))
      document.getElementById("view-title")?.focus({ preventScroll: true });
  }, [route, switchCount, isPresenting]);
}
