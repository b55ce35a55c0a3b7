import { useMemo, type ReactElement } from "react";
import type { Settings } from "../../engine/settings.ts";
import { useWorkspace } from "../../state/store.ts";
import { getDefaultSettings } from "../../state/url.ts";
import { changeSettings } from "../../state/workspaces.ts";
import { listChangedSettings } from "./list-changed-settings.ts";
import "./changed-settings.css";

/** Names each setting that differs from the corpus's defaults, with a button that resets it. */
export function ChangedSettings(): ReactElement | null {
  const defaults = useDefaultSettings();
  const changedSettings = listChangedSettings(
    useWorkspace(({ settings }) => settings),
    defaults,
  );
  if (changedSettings.length === 0) return null;
  return (
    <ul className="changed-settings" aria-label="Changed from the defaults">
      {changedSettings.map(({ name, label, value, defaultValue }) => (
        <li key={name}>
          <span>
            {label}: <strong>{value}</strong>
          </span>
          <button
            title={`Back to the default: ${defaultValue}`}
            onClick={({ currentTarget }) => {
              // This button is about to unmount, which would send the focus to the page's start.
              const item = currentTarget.parentElement!;
              const neighbor = item.nextElementSibling ?? item.previousElementSibling;
              const target =
                neighbor?.querySelector("button") ?? document.getElementById("view-title");
              target?.focus({ preventScroll: true });
              changeSettings({ [name]: defaults[name] });
            }}
          >
            <span aria-hidden>✕</span>
            <span className="visually-hidden">Reset {label.toLowerCase()}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function useDefaultSettings(): Settings {
  const source = useWorkspace((workspace) => workspace.source);
  return useMemo(() => getDefaultSettings(source), [source]);
}
