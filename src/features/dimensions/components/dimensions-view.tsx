import { sum } from "d3";
import { type ReactElement } from "react";
import { useQuery } from "../../../state/use-query.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { SegmentedControl, Select } from "../../../ui/controls/fields.tsx";
import { formatFixed, formatNumber, pluralize } from "../../../ui/format.ts";
import { Formula, toTexNumber } from "../../../ui/formula.tsx";
import { usePageOffset } from "../../../ui/table/pager.tsx";
import { DocumentChip, TermChips } from "../../../ui/text/chips.tsx";
import { View } from "../../../ui/view.tsx";
import { dimensionsState } from "../definition.ts";
import type { DimensionsPage } from "../queries/index.ts";
import { describeAssociation } from "./describe-association.ts";
import { DimensionTable, DIMENSIONS_PER_PAGE, TermRow } from "./dimension-table.tsx";
import { CovariateFigure, DistributionFigure, type SelectedDimension } from "./figures.tsx";
import "./dimensions.css";

export default function DimensionsView(): ReactElement {
  const [covariate, setCovariate] = useStateField(dimensionsState.factor);
  const [dimension, setDimension] = useStateField(dimensionsState.picked);
  const [order = "number", setOrder] = useStateField(dimensionsState.order);
  const [offset, setOffset] = usePageOffset([covariate, order]);
  const request = { covariate, dimension, order, offset, count: DIMENSIONS_PER_PAGE };
  const page = useQuery("dimensions", "getDimensionsPage", request);
  if (!page) return <View />;

  function selectCovariate(name: string): void {
    setCovariate(name);
    setDimension(undefined);
  }

  return (
    <View summary={<DimensionSummary {...page} />} mathematics={<DimensionMathematics {...page} />}>
      {page.covariate && (
        <div className="row">
          <Select
            label="Covariate"
            choices={page.covariates.map(({ name }): [string, string] => [name, name])}
            value={page.covariate.name}
            onChange={selectCovariate}
          />
          <SegmentedControl
            label="Sort"
            choices={{ number: "In order", factor: "Strongest first" }}
            value={order}
            onChange={setOrder}
          />
        </div>
      )}
      <DimensionTable
        page={page}
        onSelectDimension={setDimension}
        onOffsetChange={setOffset}
        onSelectCovariate={selectCovariate}
      />
      <div className="columns">
        {page.covariate && <CovariateFigure {...page.selected} covariate={page.covariate} />}
        <DistributionFigure {...page.selected} />
      </div>
      <div className="columns">
        <LoadingsCard {...page.selected} isNegative />
        <LoadingsCard {...page.selected} />
      </div>
    </View>
  );
}

function DimensionSummary({ selected, covariate, k }: DimensionsPage): ReactElement {
  const [negative, positive] = selected.ends.map(({ terms }, index) => (
    <TermChips key={index} terms={terms.slice(0, 3)} separator=", " />
  ));
  return (
    <>
      <strong>Dimension {selected.dimension}</strong>{" "}
      {selected.ends[0].terms.length > 0 ? (
        <>
          contrasts {negative} (negative loadings) with {positive} (positive loadings).
        </>
      ) : (
        <>has large loadings of one sign only, led by {positive}.</>
      )}{" "}
      {covariate && describeAssociation(covariate, selected.dimension, k)}
    </>
  );
}

function DimensionMathematics({ selected, covariate }: DimensionsPage): ReactElement {
  const { dimension, sigma, groups } = selected;
  const association = covariate?.associations[dimension - 1];
  const n = sum(groups, ({ documentCount }) => documentCount);
  const isCategory = covariate?.kind === "category";
  return (
    <>
      <p>
        A term’s loading is its entry in column {dimension} of U. A document’s coordinate is
        computed from its column a of the weighted matrix; the method and length correction in
        Settings then apply. The sign of a dimension is a convention.
      </p>
      <Formula
        tex={String.raw`u_{${dimension}} \cdot a = \sigma_{${dimension}}\,v_{${dimension}} \qquad \sigma_{${dimension}} = ${toTexNumber(formatNumber(sigma))}`}
      />
      {covariate && association && (
        <>
          <p>
            R² is the fraction of the coordinates’ variance that is explained by{" "}
            {isCategory
              ? "the means of the categories"
              : `a straight line in ${covariate.kind === "length" ? "the logarithm of the length" : "the covariate"}`}
            . Adjusted R² subtracts what p parameters fitted to n documents would explain of pure
            noise:
          </p>
          <Formula
            tex={String.raw`\max\left(0,\ 1 - (1 - R^2)\,\frac{n - 1}{n - p}\right) = ${toTexNumber(formatFixed(association.explained))} \qquad n = ${n},\ p = ${isCategory ? groups.length : 2}`}
          />
          <p>
            Significance comes from the van der Waerden test, which replaces the coordinates by the
            normal scores of their ranks, so that outliers cannot decide it. Consecutive passages of
            one source text with the same value are averaged, which leaves{" "}
            {pluralize(covariate.observationCount, "observation")} in the test. The p-value has the
            Šidák correction for {pluralize(covariate.testCount, "test")}: the first k dimensions
            {covariate.kind !== "length" && " for each metadata field"}. The level is 0.05.
          </p>
        </>
      )}
    </>
  );
}

function LoadingsCard(props: SelectedDimension & { isNegative?: boolean }): ReactElement {
  const { ends, dimension, isNegative } = props;
  const { terms, documents } = ends[isNegative ? 0 : 1];
  const title = `${isNegative ? "Negative" : "Positive"} loadings of dimension ${dimension}`;
  return (
    <section className="card loadings-card" aria-label={title}>
      <h2 style={{ color: `var(--${isNegative ? "negative" : "positive"})` }}>{title}</h2>
      <TermRow terms={terms} />
      {terms.length === 0 && <p className="muted">No term has a large loading of this sign.</p>}
      <ul>
        {documents.map(({ id, excerpt }) => (
          <li key={id}>
            <DocumentChip id={id} /> <bdi>{excerpt}</bdi>
          </li>
        ))}
      </ul>
    </section>
  );
}
