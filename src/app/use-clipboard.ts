import { useState } from "react";

/** Returns a status message and a function that copies `text`, or calls `selectText` if it cannot. */
export function useClipboard(text: string, selectText: () => void): [string, () => Promise<void>] {
  const [statusMessage, setStatusMessage] = useState("");
  async function copyText(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setStatusMessage("Copied.");
    } catch {
      // The Clipboard API requires a secure context.
      selectText();
      setStatusMessage("Press Ctrl+C or ⌘C to copy it.");
    }
  }
  return [statusMessage, copyText];
}
