import { useEffect, useEffectEvent, useState, type ReactElement } from "react";
import { imageState, type StoredImage } from "../../../../state/shared-fields.ts";
import { useStore } from "../../../../state/store.ts";
import { useQuery } from "../../../../state/use-query.ts";
import { useSpace } from "../../../../state/use-space.ts";
import { useStateField } from "../../../../state/use-state-field.ts";
import { Checkbox, Slider } from "../../../../ui/controls/fields.tsx";
import { OpenButton } from "../../../../ui/controls/open-button.tsx";
import { formatCount, formatNumber, formatPercent, pluralize } from "../../../../ui/format.ts";
import { Formula, toTexNumber } from "../../../../ui/formula.tsx";
import { decompositionState } from "../../definition.ts";
import type { ModeContent } from "../corpus-mode.tsx";
import {
  ImageReconstructionFigure,
  PreviewFigure,
  RankPlots,
  savePng,
  type ReconstructionProps,
} from "./image-figures.tsx";
import { reduceImage, reopenImage, showImage, useImageK, useImageStore } from "./image-store.ts";

export function useImageMode(isActive: boolean): ModeContent {
  const { image, decomposition, errorMessage, pendingCount } = useImageStore();
  const { k, maxK: rank, setK } = useImageK();
  const response = useQuery(
    "decomposition",
    "reconstructImage",
    isActive && decomposition ? { id: decomposition.id, k } : undefined,
    { dependsOn: "model" },
  );
  const space = useSpace();
  const isMissing = response === null;
  const onMissing = useEffectEvent(() => reopenImage(space));
  useEffect(() => void (isMissing && onMissing()), [isMissing]);
  const controls = <ImageSource />;
  if (!decomposition) return { controls, summary: pendingCount > 0 ? undefined : errorMessage };
  // Until the reconstruction for k arrives, use the nearest precomputed one of lower rank.
  const reconstruction =
    response?.id === decomposition.id
      ? response
      : (decomposition.steps.findLast((step) => step.k <= k) ?? decomposition.steps[0]);
  const props = { decomposition, reconstruction };
  return {
    controls,
    summary: <ImageSummary {...props} />,
    mathematics: <ImageMathematics {...props} />,
    children: (
      <>
        {errorMessage && (
          <p className="notice" role="alert">
            {errorMessage}
          </p>
        )}
        <div className="row image-k">
          <Slider label="The image’s k" min={1} max={rank} value={k} onChange={setK}>
            {k} of {rank}
          </Slider>
          <button className="button small" onClick={() => void savePng(reconstruction)}>
            Save the reconstruction
          </button>
        </div>
        <ImageReconstructionFigure {...props} fileName={image?.name} />
        <PreviewFigure decomposition={decomposition} onSelectK={setK} />
        <RankPlots decomposition={decomposition} k={k} onSelectK={setK} />
      </>
    ),
  };
}

/** Selects the image: from a file input, a page-wide drop target, or the default photograph. */
function ImageSource(): ReactElement {
  const space = useSpace();
  const [image, setImage] = useStateField(imageState.image);
  const [isInColor = image !== undefined, setInColor] = useStateField(decompositionState.color);
  const { decomposition, pendingCount } = useImageStore();
  const [isDragOver, setIsDragOver] = useState(false);

  function replaceImage(replacement: StoredImage | undefined): void {
    setInColor(undefined);
    setImage(replacement);
  }

  function openFile(file: File): void {
    const { switchCount } = useStore.getState();
    // The image must not become the input of a corpus that was opened in the meantime.
    void reduceImage(
      space,
      file,
      (reduced) => switchCount === useStore.getState().switchCount && replaceImage(reduced),
    );
  }

  const onDrop = useEffectEvent(openFile);
  // The result is independent of `space`, so a new space or k must not rerun the effect.
  const onImageChange = useEffectEvent((current: StoredImage | undefined, isGray: boolean) =>
    showImage(space, current, isGray),
  );
  useEffect(() => void onImageChange(image, !isInColor), [image, isInColor]);

  useEffect(() => {
    const controller = new AbortController();
    const handleDragEvent = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files") || useStore.getState().dialog) return;
      // Handled in the capture phase, before the app's drop handler imports the file as a corpus.
      event.preventDefault();
      event.stopImmediatePropagation();
      setIsDragOver(
        event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null),
      );
      const files = [...event.dataTransfer.files];
      const dropped = files.find(({ type }) => type.startsWith("image/")) ?? files.at(0);
      if (event.type === "drop" && dropped) onDrop(dropped);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, handleDragEvent, { capture: true, signal: controller.signal });
    }
    return () => controller.abort();
  }, []);

  return (
    <>
      <OpenButton label="Open an image" accept="image/*" onOpen={([file]) => openFile(file)} />
      {(image ?? (!decomposition && pendingCount === 0)) && (
        <button
          className="button"
          onClick={() =>
            image ? replaceImage(undefined) : void showImage(space, undefined, !isInColor)
          }
        >
          Back to the photograph
        </button>
      )}
      {decomposition?.hasColor && (
        <Checkbox label="In colour" value={isInColor} onChange={setInColor} />
      )}
      {pendingCount > 0 && <span className="muted">Decomposing…</span>}
      {isDragOver && <div className="drop-zone">Drop an image to decompose it</div>}
    </>
  );
}

function ImageSummary({ decomposition, reconstruction }: ReconstructionProps): ReactElement {
  const { cells, figures: metrics } = decomposition;
  const { k, error, stored } = reconstruction;
  return (
    <>
      With {k} of its {pluralize(metrics.length, "dimension")}, the image is reconstructed with a
      relative error of <strong>{formatPercent(error)}</strong> (Frobenius norm). That takes{" "}
      {formatCount(stored)} numbers in place of {formatCount(cells)}
      {stored < cells ? (
        <>
          , or <strong>{formatPercent(stored / cells)}</strong> of them.
        </>
      ) : (
        ", so this k does not compress it."
      )}
    </>
  );
}

function ImageMathematics({ decomposition, reconstruction }: ReconstructionProps): ReactElement {
  const { original, channels, cells, norm } = decomposition;
  const { k, error, levelError, stored } = reconstruction;
  const [rows, columns] = [original.height, original.width * channels];
  const formatTex = (value: number): string => toTexNumber(formatNumber(value));
  const breakEvenK = Math.ceil(cells / (rows + columns + 1));
  const maxCompressingK = Math.min(decomposition.figures.length, breakEvenK - 1);
  return (
    <>
      <p>
        The image is a matrix <var>A</var> of {formatCount(rows)} × {formatCount(columns)}{" "}
        intensities from 0 to 255
        {channels === 3 && ", with a column each for a pixel’s red, green and blue"}. It is
        decomposed by the same solver as a corpus, and reconstructed from its first{" "}
        {pluralize(k, "rank-1 layer")}.
      </p>
      <Formula
        tex={`A_{${k}} = U_{${k}} \\Sigma_{${k}} V_{${k}}^{\\mathsf T} = \\sum_{i=1}^{${k}} \\sigma_i u_i v_i^{\\mathsf T}`}
      />
      <p>
        No matrix of that rank is closer in the Frobenius norm. The error is the square root of the
        sum of squares of the truncated singular values, relative to the norm of <var>A</var>.
      </p>
      <Formula
        tex={`\\frac{\\|A - A_{${k}}\\|}{\\|A\\|} = \\frac{\\sqrt{\\sum_{i > ${k}} \\sigma_i^2}}{\\|A\\|} = \\frac{${formatTex(error * norm)}}{${formatTex(norm)}} = ${formatTex(error)}`}
      />
      <p>
        The root mean square error is {formatNumber(levelError, 2)} intensity levels, before
        rounding and clamping to 0–255. Each layer stores a column of <var>U</var>, a column of{" "}
        <var>V</var> and one σ.
      </p>
      <Formula
        tex={`${k} \\times (${formatTex(rows)} + ${formatTex(columns)} + 1) = ${formatTex(stored)}`}
      />
      <p>
        {maxCompressingK > 0
          ? `The factors hold fewer numbers than the image for k up to ${maxCompressingK}.`
          : "At no k do the factors hold fewer numbers than the image."}{" "}
        This counts numbers, not bytes: an intensity takes one byte, and an entry of a factor
        usually more.
      </p>
    </>
  );
}
