import { useEffect, useRef, type ReactElement } from "react";
import { formatBytes } from "../../ui/format.ts";
import { Notice } from "../../ui/view.tsx";
import {
  useOffline,
  refreshExampleStates,
  removeExamples,
  saveExamples,
  stopSavingExamples,
  sumBytes,
  checkOffline,
} from "./offline.ts";
import "./offline.css";

const appStateMessages = {
  unavailable:
    "The app cannot be saved here. That needs an https or localhost address, and a browser that lets sites store data.",
  saving: "Saving the app in this browser…",
  saved: "The app is saved in this browser, and works without a network.",
  failed: "The app could not be saved. The site may be out of reach, or this browser’s store full.",
};

/** The offline status, with the controls that cache the large examples. */
export function OfflinePanel(): ReactElement {
  const app = useOffline((state) => state.app);
  return (
    <section className="offline-panel" aria-label="Offline use">
      <p aria-live="polite">{appStateMessages[app]}</p>
      {app === "failed" && (
        <button className="button" onClick={retryInstall}>
          Try again
        </button>
      )}
      {app === "saved" && <ExampleDownloads />}
    </section>
  );
}

function retryInstall(): void {
  useOffline.setState({ app: "saving" });
  void checkOffline();
}

function ExampleDownloads(): ReactElement {
  const { examples, download, errorMessage } = useOffline();
  const statusLine = useRef<HTMLParagraphElement>(null);
  // A popover is mounted long before it opens, so refresh the cache state when it becomes visible.
  useEffect(() => {
    const observer = new IntersectionObserver(() => void refreshExampleStates());
    observer.observe(statusLine.current!);
    return () => observer.disconnect();
  }, []);
  const total = sumBytes(examples);
  const missingBytes = sumBytes(examples.filter(({ copy }) => copy !== "current"));
  const hasCopies = examples.some(({ copy }) => copy !== "missing");
  // A single button element for all three actions, so that it keeps the focus.
  const [label, action] = download
    ? ["Stop", stopSavingExamples]
    : missingBytes > 0
      ? [`Save the examples (${formatBytes(missingBytes)})`, saveExamples]
      : ["Remove the examples", removeExamples];
  return (
    <>
      <p ref={statusLine} aria-live="polite">
        {download ? "Saving the large examples…" : describeExamples(total, missingBytes)}{" "}
        {errorMessage}
      </p>
      {download && (
        <div className="row">
          <progress aria-label="Examples saved" value={download.received} max={download.total} />
          <small>
            {formatBytes(download.received)} of {formatBytes(download.total)}
          </small>
        </div>
      )}
      <div className="row">
        <button className="button" onClick={() => void action()}>
          {label}
        </button>
        {!download && missingBytes > 0 && hasCopies && (
          <button className="button quiet" onClick={() => void removeExamples()}>
            Remove the saved ones
          </button>
        )}
      </div>
    </>
  );
}

function describeExamples(total: number, missingBytes: number): string {
  if (missingBytes === 0) return `The large examples are saved too (${formatBytes(total)}).`;
  if (missingBytes === total) return "The large examples are not saved, so they need the network.";
  return `Of the large examples, ${formatBytes(total - missingBytes)} of ${formatBytes(total)} is saved. The rest needs the network.`;
}

/** Offers a new version. The page never reloads by itself. */
export function UpdateNotice(): ReactElement | null {
  const isVisible = useOffline((state) => state.hasUpdate && !state.isUpdateDismissed);
  if (!isVisible) return null;
  const actions = {
    "Reload to use it": () => location.reload(),
    Later: () => useOffline.setState({ isUpdateDismissed: true }),
  };
  return (
    <Notice isAlert actions={actions}>
      <p>A new version of LSA Explorer is ready. You can go on with this one.</p>
    </Notice>
  );
}
