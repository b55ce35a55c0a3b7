import * as v from "valibot";
import { create } from "zustand";
import { readStorageItem, writeStorageItem } from "../persistence/web-storage.ts";

const preferenceSchema = v.picklist(["system", "light", "dark"]);

type ThemePreference = v.InferOutput<typeof preferenceSchema>;

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** Canvas renderers that read computed colors must repaint when `isDark` changes. */
export const useTheme = create(() => ({ preference: "system" as ThemePreference, isDark: false }));

/** Applies the stored theme and subscribes to changes. Call it before the first render. */
export function initializeTheme(): void {
  const restoreTheme = (): void =>
    applyTheme(readStorageItem("localStorage", "theme", preferenceSchema) ?? "system");
  restoreTheme();
  // Fires when another tab changes the theme.
  addEventListener("storage", restoreTheme);
  systemIsDark.addEventListener("change", () => applyTheme(useTheme.getState().preference));
}

export function setTheme(preference: ThemePreference): void {
  writeStorageItem("localStorage", "theme", preference === "system" ? undefined : preference);
  applyTheme(preference);
}

function applyTheme(preference: ThemePreference): void {
  const isDark = preference === "system" ? systemIsDark.matches : preference === "dark";
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  useTheme.setState({ preference, isDark });
}
