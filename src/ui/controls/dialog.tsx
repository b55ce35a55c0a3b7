import { useEffect, useRef, useState, type ReactElement, type ReactNode } from "react";

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog, open while mounted. It focuses its first textarea. */
export function Dialog({ title, onClose, children }: DialogProps): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("textarea")?.focus();
    // Browsers restore the focus when a dialog is closed, but not when it is removed.
    return () => opener?.focus({ preventScroll: true });
  }, [opener]);
  return (
    <dialog ref={dialog} className="dialog" aria-label={title} onClose={onClose}>
      <div className="row dialog-top">
        <h2>{title}</h2>
        <button className="button quiet" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </div>
      {children}
    </dialog>
  );
}
