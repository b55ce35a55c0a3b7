import type { ReactElement } from "react";

interface OpenButtonProps {
  label: string;
  /** Appended to the accessible name, to distinguish several such buttons on a page. */
  purpose?: string;
  mode?: "file" | "files" | "folder";
  accept?: string;
  isSmall?: boolean;
  /** Called with at least one file. */
  onOpen: (files: File[]) => void;
}

export function OpenButton(props: OpenButtonProps): ReactElement {
  const { label, purpose, mode = "file", accept, isSmall, onOpen } = props;
  // The file pickers of touch devices disable every extension that the system has not registered,
  // such as ".lsa" or ".jsonl". The readers check each file in any case.
  const isFilterOmitted = navigator.maxTouchPoints > 0 && accept?.includes(".");
  return (
    <label className={isSmall ? "button small" : "button"}>
      {label}
      <input
        className="overlay-input"
        type="file"
        aria-label={purpose && `${label}: ${purpose}`}
        accept={isFilterOmitted ? undefined : accept}
        multiple={mode === "files"}
        // React's types lack this attribute, which all browsers support.
        {...(mode === "folder" && { webkitdirectory: "" })}
        onChange={({ target }) => {
          if (target.files?.length) onOpen([...target.files]);
          // Otherwise selecting the same file again would fire no change event.
          target.value = "";
        }}
      />
    </label>
  );
}
