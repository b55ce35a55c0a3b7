import { parseCommandLine } from "./command-line.ts";
import { evaluateAssociations } from "./evaluate-associations.ts";
import { evaluateBaseline } from "./evaluate-baseline.ts";
import { evaluateCoherence } from "./evaluate-coherence.ts";
import { evaluateExports } from "./evaluate-exports.ts";
import { evaluateFiles } from "./evaluate-files.ts";
import { evaluateInstall } from "./evaluate-install.ts";
import { evaluateLanguages } from "./evaluate-languages.ts";
import { evaluateLayout } from "./evaluate-layout.ts";
import { evaluateLengthEffect } from "./evaluate-length-effect.ts";
import { evaluateRatings } from "./evaluate-ratings.ts";
import { evaluateMed } from "./evaluate-retrieval.ts";
import { evaluateTutoring } from "./evaluate-tutoring.ts";
import { findOrInstallPython } from "./python.ts";
import type { CheckResult } from "./results.ts";

type Evaluation = (dataDirectory: string) => Promise<CheckResult[]>;

const evaluations: Record<string, Evaluation> = {
  files: evaluateFiles,
  exports: (directory) => evaluateExports(directory, findOrInstallPython()),
  med: evaluateMed,
  layout: evaluateLayout,
  "length-effect": evaluateLengthEffect,
  baseline: evaluateBaseline,
  associations: evaluateAssociations,
  tutoring: evaluateTutoring,
  coherence: evaluateCoherence,
  ratings: evaluateRatings,
  languages: evaluateLanguages,
  install: evaluateInstall,
};

const { dataDirectory, selected } = parseCommandLine(evaluations);
if (!dataDirectory)
  throw new Error("The data directory is required: npm run evaluate -- DATA_FOLDER");

for (const [title, evaluate] of selected) {
  console.log(`\n${title}`);
  for (const { name, passed, detail } of await evaluate(dataDirectory)) {
    console.log(`  ${passed ? "ok    " : "FAILED"} ${name}: ${detail}`);
    if (!passed) process.exitCode = 1;
  }
}
