import "@fontsource-variable/inter";
import "@fontsource/stix-two-text/latin-400-italic.css";
import "@fontsource/stix-two-text/greek-400-italic.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { isEmbedded } from "../state/display.ts";
import { startUrlSync } from "../state/url-sync.ts";
import { setWriteError } from "../persistence/save-state.ts";
import "../ui/theme.css";
import "../ui/controls/controls.css";
import { initializeTheme } from "../ui/theme.ts";
import { features } from "../features/registry.ts";
import { App } from "./app.tsx";
import { startOffline } from "./offline/offline.ts";

initializeTheme();
void restoreProjects().then(() => startUrlSync(features[0].route));
// Figures measure their labels, so the font must load before the first render.
await document.fonts.load('1em "Inter Variable"').catch(() => undefined);
createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
void startOffline();

/** Imports persistence lazily, since the import throws in a Firefox iframe without storage. */
async function restoreProjects(): Promise<void> {
  if (isEmbedded) return;
  await import("../persistence/start-saving.ts").then(
    ({ startSaving }) => startSaving(),
    (error: unknown) => setWriteError("opening", error),
  );
}
