import { adaptToContext } from "../methods/context/context.ts";
import { chanceCoverage, summarizeCoverage } from "../methods/dialogue/coverage-baseline.ts";
import { coverage } from "../methods/dialogue/coverage.ts";
import { tutorFeedback } from "../methods/dialogue/tutor-feedback.ts";
import { gradeAnswers } from "../methods/grading/grading.ts";
import type { Random } from "../random.ts";
import type { Space } from "../space/space.ts";

// Simulations shared by the unit tests and bench/evaluate-tutoring.ts. Each returns a rate from 0 to 1.

export interface Simulation {
  space: Space;
  /** Returns a text that has a vector, independently of all earlier ones. */
  drawText: () => string;
  random: Random;
  runCount: number;
}

async function measureRate(
  runCount: number,
  run: () => boolean | Promise<boolean>,
): Promise<number> {
  let count = 0;
  for (let index = 0; index < runCount; index++) count += Number(await run());
  return count / runCount;
}

function drawTexts({ drawText }: Simulation, count: number): string[] {
  return Array.from({ length: count }, drawText);
}

/** Replaces each word of `text`, with probability 1 − `fraction`, by a word of an unrelated text. */
function mixWords({ drawText, random }: Simulation, text: string, fraction: number): string {
  const otherWords = drawText().split(" ");
  return text
    .split(" ")
    .map((word, index) => (random() < fraction ? word : otherWords[index % otherWords.length]))
    .join(" ");
}

/**
 * The rate at which any method is better than the mean. Random grades are uniform from 0 to 10. With
 * `isPlanted`, an answer retains grade / 10 of the model answer's words, and that method must be found.
 */
export function measureGradingRate(
  simulation: Simulation,
  answerCount: number,
  isPlanted: boolean,
): Promise<number> {
  const { space, random, drawText, runCount } = simulation;
  return measureRate(runCount, async () => {
    const model = drawTexts(simulation, 2).join(" ");
    const answers = Array.from({ length: answerCount }, () => {
      const grade = Math.floor(11 * random());
      return { grade, text: isPlanted ? mixWords(simulation, model, grade / 10) : drawText() };
    });
    const { agreement } = await gradeAnswers(space, { model, answers });
    const methods = isPlanted ? [agreement.model] : Object.values(agreement);
    return methods.some((method) => method?.isBetterThanMean);
  });
}

/** The rate at which the third turn is relevant. With `isPlanted`, it rewords an expectation. */
export function measureRelevanceRate(
  simulation: Simulation,
  expectationCount: number,
  isPlanted: boolean,
): Promise<number> {
  return measureRate(simulation.runCount, () => {
    const expectations = drawTexts(simulation, expectationCount);
    const turns = drawTexts(simulation, 3);
    if (isPlanted) turns[2] = mixWords(simulation, expectations[0], 0.8);
    const feedback = tutorFeedback(simulation.space, expectations, turns)[2];
    return feedback?.verdict.startsWith("relevant") ?? false;
  });
}

/** The rate at which four turns cover more than chance. With `isPlanted`, two are halves of the expectation. */
export function measureCoverageRate(simulation: Simulation, isPlanted: boolean): Promise<number> {
  const { space, drawText, runCount } = simulation;
  return measureRate(runCount, () => {
    const expectation = drawText();
    const turns = drawTexts(simulation, 4);
    if (isPlanted) {
      const words = expectation.split(" ");
      turns[1] = words.slice(0, words.length >> 1).join(" ");
      turns[3] = words.slice(words.length >> 1).join(" ");
    }
    const steps = coverage(space, expectation, turns);
    return summarizeCoverage(steps, chanceCoverage(space, expectation, turns))!.isAboveChance;
  });
}

/**
 * The rate of the correct verdict: "none" for an unrelated answer, the first expectation for a
 * rewording of it, and "tie" for the text that two expectations have in common.
 */
export function measureContextRate(
  simulation: Simulation,
  expected: "none" | "match" | "tie",
): Promise<number> {
  return measureRate(simulation.runCount, () => {
    const [first, second, third] = drawTexts(simulation, 3);
    const options = {
      none: { expectations: [first, second], answer: third },
      match: { expectations: [first, second], answer: mixWords(simulation, first, 0.8) },
      tie: {
        expectations: [first, second].map(
          (text) => `${third} ${text.split(" ").slice(0, 4).join(" ")}`,
        ),
        answer: third,
      },
    }[expected];
    const { verdict } = adaptToContext(simulation.space, options);
    return verdict?.outcome === expected && (expected !== "match" || verdict.expectation === 0);
  });
}
