import { group } from "d3";
import { coherence } from "../methods/coherence/coherence.ts";
import { createRandom, toShuffled } from "../random.ts";
import type { Space } from "../space/space.ts";
import { isSignificant } from "../statistics/significance.ts";
import { splitSentences } from "../text/sentences.ts";

/** Consecutive paragraphs on one topic. Stray paragraphs come from a section of another `subject`. */
export interface Section {
  subject: string;
  paragraphs: string[];
}

/** Each rate is a fraction of the trials. */
export interface CoherenceRates {
  /** The stray paragraph, and no other, is marked. */
  strayFound: number;
  /** An untouched essay has an off-topic paragraph, or a break at either level. */
  untouchedMarked: number;
  /** An untouched essay has a topic shift. */
  untouchedShift: number;
  /** Two essays joined into one paragraph have a shift within one sentence of the join. */
  shiftFound: number;
  /** Paragraphs of different subjects are reported as on topic, with or without an exception. */
  unrelatedOnTopic: number;
  /** Shuffled sentences have a significant order. */
  shuffledSignificant: number;
  /** An untouched essay has a significant sentence order. */
  orderFound: number;
}

/** Measures `coherence` on essays of 4 to 8 paragraphs. Every section needs at least 4. */
export async function runCoherenceTrials(
  space: Space,
  sections: Section[],
  { trialCount, seed }: { trialCount: number; seed: number },
): Promise<CoherenceRates> {
  const random = createRandom(seed);
  const drawIndex = (count: number): number => Math.floor(random() * count);
  const drawItem = <Item>(items: Item[]): Item => items[drawIndex(items.length)];
  function drawEssay({ paragraphs }: Section): string[] {
    const count = Math.min(paragraphs.length, 4 + drawIndex(5));
    const start = drawIndex(paragraphs.length - count + 1);
    return paragraphs.slice(start, start + count);
  }
  const analyze = (paragraphs: string[]) => coherence(space, paragraphs.join("\n\n"));
  const sectionsBySubject = [...group(sections, ({ subject }) => subject).values()];
  const trials: Record<keyof CoherenceRates, boolean>[] = [];
  for (let trial = 0; trial < trialCount; trial++) {
    const section = sections[trial % sections.length];
    const otherSection = drawItem(sections.filter(({ subject }) => subject !== section.subject));
    const essay = drawEssay(section);
    const strayIndex = drawIndex(essay.length);
    const stray = drawItem(otherSection.paragraphs);
    const untouched = await analyze(essay);
    const planted = await analyze(essay.slice(0, -1).toSpliced(strayIndex, 0, stray));
    const joined = await analyze([[...essay, ...drawEssay(otherSection)].join(" ")]);
    const joinIndex = untouched.sentences.units.length;
    const unrelated = await analyze(
      toShuffled(sectionsBySubject, random)
        .slice(0, essay.length)
        .map((members) => drawItem(drawItem(members).paragraphs)),
    );
    const reordered = await analyze([toShuffled(essay.flatMap(splitSentences), random).join(" ")]);
    trials.push({
      strayFound: planted.topic.offTopic.join() === String(strayIndex),
      untouchedMarked: [...untouched.sentences.joints, ...untouched.paragraphs.joints].some(
        ({ isWeak }) => isWeak,
      ),
      untouchedShift: untouched.topicShifts.length > 0,
      shiftFound: joined.topicShifts.some((index) => Math.abs(index - joinIndex) <= 1),
      unrelatedOnTopic: ["on topic", "off-topic paragraphs"].includes(unrelated.topic.verdict),
      shuffledSignificant: isSignificant(reordered.sentences.shuffles?.pValue ?? 1),
      orderFound: isSignificant(untouched.sentences.shuffles?.pValue ?? 1),
    });
  }
  const names = Object.keys(trials[0]) as (keyof CoherenceRates)[];
  return Object.fromEntries(
    names.map((name) => [name, trials.filter((trial) => trial[name]).length / trialCount]),
  ) as Record<keyof CoherenceRates, number>;
}
