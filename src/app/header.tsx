import { useState, type ComponentType, type ReactElement } from "react";
import { showDialog, useStore } from "../state/store.ts";
import { Popover } from "../ui/controls/popover.tsx";
import { CorpusMenu } from "./corpus-menu.tsx";
import { createGuardedComponent } from "./error-boundary.tsx";
import { FileButton } from "./import/open-files.tsx";
import { KSlider } from "./k-slider.tsx";
import { ChangedSettings } from "./settings/changed-settings.tsx";
import { SettingsPanel } from "./settings/settings-panel.tsx";
import { Status } from "./status.tsx";

const ExportDialog = createGuardedComponent(() => import("./export/export-dialog.tsx"));
const ShareDialog = createGuardedComponent(() => import("./share/share-dialog.tsx"));

export function Header(): ReactElement {
  const hasSpace = useStore((state) => state.activeId !== undefined);
  return (
    <header className="header">
      <strong className="brand">LSA Explorer</strong>
      <div className="row header-corpus">
        <CorpusMenu />
        <button className="button" onClick={() => showDialog("own-text")}>
          Use your own text
        </button>
        <FileButton label="Open files" />
      </div>
      <Status />
      {hasSpace && (
        <div className="row header-space">
          <KSlider />
          <Popover label="Settings" className="settings">
            <SettingsPanel />
          </Popover>
          <DialogButton label="Export" Content={ExportDialog} />
          <DialogButton label="Share" Content={ShareDialog} />
        </div>
      )}
      {hasSpace && <ChangedSettings />}
    </header>
  );
}

function DialogButton({
  label,
  Content,
}: {
  label: string;
  Content: ComponentType<{ onClose: () => void }>;
}): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button className="button" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && <Content onClose={() => setOpen(false)} />}
    </>
  );
}
