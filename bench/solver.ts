import { mean, median } from "d3";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Rolldown } from "vite";
import type { BenchContext } from "./harness.ts";
import { prefixNames, type Measurement } from "./results.ts";
import { findOrInstallPython } from "./python.ts";
import type { SolverRequest, SolverTimes } from "./solver-run.ts";
import { readDocuments, readExampleDocuments } from "./data.ts";

interface PeersReport {
  peers: Record<string, { seconds: number; error: number; accurate: boolean }>;
  singularValues: number[];
  vectorizeSeconds: number;
}

interface Case extends Pick<SolverRequest, "texts" | "dimensions" | "weighting"> {
  name: string;
  /** Whether the case is included in the geometric means, to which the targets apply. */
  isInMeans: boolean;
  /** The target speedup of this case's SVD. */
  minRatio: number;
}

/** The averaged ratios, with their targets. */
const ratios = {
  svd: { name: "SVD against the fastest accurate peer", min: 4 },
  oneThread: { name: "SVD on one thread against that peer", min: 2 },
  space: { name: "text to space against scikit-learn", min: 2 },
  weighting: { name: "terms and weights against scikit-learn", min: 3 },
  nodeSvd: { name: "SVD, Node ÷ Chromium", max: 1.25 },
  nodeSpace: { name: "text to space, Node ÷ Chromium", max: 1.25 },
};

type Ratios = Record<keyof typeof ratios, number>;

const RUN_COUNT = 3;
const TEMP_DIRECTORY = ".cache/bench";

/** The library in Chromium and Node, beside SciPy and scikit-learn on the same matrix and text. */
export async function benchSolver(bench: BenchContext): Promise<Measurement[]> {
  const script = await bundleSolver();
  const measurements: Measurement[] = [];
  const averaged: Ratios[] = [];
  for (const { name, isInMeans, minRatio, ...input } of await loadCases(bench)) {
    const request = { ...input, runs: RUN_COUNT, isChecked: false };
    const threaded = await runInChromium(
      bench,
      script,
      { ...request, isChecked: true },
      { isIsolated: true },
    );
    const singleThreaded = await runInChromium(bench, script, request, { isIsolated: false });
    const node = runInNode(script, request);
    const peersReport = runPeers(threaded.checked!.matrixMarket, request.texts, request.dimensions);
    const caseResult = computeRatios(threaded, singleThreaded, node, peersReport);
    if (isInMeans) averaged.push(caseResult);
    const caseRatios = getKeys(ratios).map((key) => ({
      name: ratios[key].name,
      value: caseResult[key],
      unit: "×",
      min: key === "svd" ? minRatio : undefined,
    }));
    const details = listDetails(threaded, singleThreaded, peersReport);
    measurements.push(...prefixNames(name, [...caseRatios, ...details]));
  }
  const means = getKeys(ratios).map((key) => ({
    ...ratios[key],
    name: `Geometric mean of ${averaged.length}: ${ratios[key].name}`,
    value: Math.exp(mean(averaged, (caseResult) => Math.log(caseResult[key]))!),
    unit: "×",
  }));
  return [...measurements, ...means];
}

function getKeys<Key extends string>(record: Record<Key, unknown>): Key[] {
  return Object.keys(record) as Key[];
}

async function loadCases({ dataDirectory }: BenchContext): Promise<Case[]> {
  const getTexts = (documents: { text: string }[]): string[] => documents.map(({ text }) => text);
  const defaults = {
    dimensions: 300,
    weighting: "default",
    isInMeans: true,
    minRatio: 2.5,
  } as const;
  const bundledCases: Case[] = [
    {
      ...defaults,
      name: "State of the Union",
      texts: getTexts(await readExampleDocuments("state-of-the-union")),
    },
    {
      ...defaults,
      name: "General English",
      texts: getTexts(await readExampleDocuments("general-english")),
      weighting: "log-entropy",
    },
  ];
  if (!dataDirectory) return bundledCases;
  const readTexts = async (directory: string, names = ["docs.jsonl"]): Promise<string[]> =>
    getTexts(await readDocuments(join(dataDirectory, directory), ...names));
  // Exclude Chinese and Japanese, which scikit-learn does not segment into words.
  const spaceDelimitedFiles = readdirSync(join(dataDirectory, "ntrex-parallel")).filter((name) =>
    /^(?!zh|ja).*\.jsonl$/.test(name),
  );
  const other = { ...defaults, isInMeans: false };
  return [
    ...bundledCases,
    { ...defaults, name: "OpenStax", texts: await readTexts("openstax") },
    { ...other, name: "NTREX", texts: await readTexts("ntrex-parallel", spaceDelimitedFiles) },
    { ...other, name: "MED", texts: await readTexts("med"), dimensions: 100, minRatio: 1 },
  ];
}

function runPeers(matrixMarket: string, texts: string[], dimensions: number): PeersReport {
  const matrix = join(TEMP_DIRECTORY, "matrix.mtx");
  const corpus = join(TEMP_DIRECTORY, "corpus.jsonl");
  mkdirSync(TEMP_DIRECTORY, { recursive: true });
  writeFileSync(matrix, matrixMarket);
  writeFileSync(corpus, texts.map((text) => JSON.stringify({ text })).join("\n"));
  const args = ["bench/peers.py", matrix, `${dimensions}`];
  const options = [`--corpus=${corpus}`, `--runs=${RUN_COUNT}`, "--only=arpack-f32,sklearn-f32"];
  const stdout = execFileSync(findOrInstallPython(), [...args, ...options]);
  return JSON.parse(String(stdout)) as PeersReport;
}

function findFastestAccuratePeer({ peers }: PeersReport): { name: string; seconds: number } {
  return Object.entries(peers)
    .filter(([, { accurate }]) => accurate)
    .map(([name, { seconds }]) => ({ name, seconds }))
    .sort((a, b) => a.seconds - b.seconds)[0];
}

function computeRatios(
  threaded: SolverTimes,
  singleThreaded: SolverTimes,
  node: SolverTimes,
  peersReport: PeersReport,
): Ratios {
  const peer = findFastestAccuratePeer(peersReport).seconds;
  const [svd, space] = [median(threaded.svdSeconds)!, median(threaded.spaceSeconds)!];
  return {
    svd: peer / svd,
    oneThread: peer / median(singleThreaded.svdSeconds)!,
    space: (peersReport.vectorizeSeconds + peersReport.peers["sklearn-f32"].seconds) / space,
    weighting: peersReport.vectorizeSeconds / median(threaded.weightingSeconds)!,
    nodeSvd: median(node.svdSeconds)! / svd,
    nodeSpace: median(node.spaceSeconds)! / space,
  };
}

function listDetails(
  threaded: SolverTimes,
  singleThreaded: SolverTimes,
  peersReport: PeersReport,
): Measurement[] {
  const peer = findFastestAccuratePeer(peersReport);
  const { residual, orthonormality } = threaded.checked!;
  const errors = peersReport.singularValues.map((sigma, dimension) =>
    Math.abs(threaded.singularValues[dimension] / sigma - 1),
  );
  const changed = threaded.singularValues.filter(
    (sigma, dimension) => sigma !== singleThreaded.singularValues[dimension],
  );
  return [
    { name: "SVD", value: median(threaded.svdSeconds)!, unit: "s" },
    { name: `SVD by ${peer.name}`, value: peer.seconds, unit: "s" },
    { name: "text to space", value: median(threaded.spaceSeconds)!, unit: "s" },
    { name: "terms and weights", value: median(threaded.weightingSeconds)!, unit: "s" },
    { name: "worst σ against PROPACK's", value: Math.max(...errors), unit: "", max: 1e-4 },
    { name: "scikit-learn's worst σ", value: peersReport.peers["sklearn-f32"].error, unit: "" },
    { name: "worst residual", value: residual, unit: "", max: 1e-3 },
    { name: "U from orthonormal", value: orthonormality, unit: "", max: 1e-4 },
    { name: "σ that differ on one thread", value: changed.length, unit: "", max: 0 },
  ];
}

/** A script that defines `solver`. */
async function bundleSolver(): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "error",
    build: {
      write: false,
      lib: { entry: "bench/solver-run.ts", name: "solver", formats: ["iife"] },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

/** In a worker of the site. Without isolation there is no shared memory, and so one thread. */
async function runInChromium(
  { browser, siteUrl }: BenchContext,
  script: string,
  request: SolverRequest,
  { isIsolated }: { isIsolated: boolean },
): Promise<SolverTimes> {
  const page = await browser.newPage({ serviceWorkers: "block" });
  const url = `${siteUrl}icon.svg`;
  if (!isIsolated)
    await page.route(url, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(url);
  if ((await page.evaluate(() => crossOriginIsolated)) !== isIsolated) {
    throw new Error("The page's isolation is not as the benchmark needs it.");
  }
  const reply = await page.evaluate(
    ([code, json]) =>
      new Promise<string>((resolve, reject) => {
        const worker = new Worker(
          URL.createObjectURL(new Blob([code], { type: "text/javascript" })),
        );
        worker.onmessage = ({ data }) => resolve(JSON.stringify(data));
        worker.onerror = ({ message }) => reject(new Error(message));
        worker.postMessage(JSON.parse(json));
      }),
    [
      `${script};onmessage = ({ data }) => solver.timeSolver(data).then(postMessage, reportError)`,
      JSON.stringify(request),
    ],
  );
  await page.close();
  return JSON.parse(reply) as SolverTimes;
}

function runInNode(script: string, request: SolverRequest): SolverTimes {
  const input = `${script};solver.timeSolver(JSON.parse(${JSON.stringify(JSON.stringify(request))}))
    .then((times) => console.log(JSON.stringify(times)))`;
  return JSON.parse(String(execFileSync(process.execPath, { input }))) as SolverTimes;
}
