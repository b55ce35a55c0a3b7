import { appendFile } from "node:fs/promises";
import { createRandom } from "../src/engine/random.ts";
import { getStopWords } from "../src/engine/text/stop-words.ts";

/** Zipf's law bends at about this rank in English (Gerlach and Altmann, 2013). */
const CORE_WORDS = 8000;
const TAIL_EXPONENT = 1.77;
const TOPIC_COUNT = 1000;
const STOP_WORDS = [...getStopWords("english")].filter((word) => /^[a-z]+$/.test(word));
const SYLLABLES = "bcdfghklmnprstvz"
  .split("")
  .flatMap((consonant) => ["a", "e", "i", "o", "u"].map((vowel) => consonant + vowel));

/**
 * Generates synthetic texts of `meanWords` ± 50% words. Ranks are unbounded, so the vocabulary
 * grows with the corpus. Half of each text's content words are specific to its topic.
 */
function* generateTexts(documentCount: number, meanWords: number): Generator<string> {
  const random = createRandom(1);
  const coreMass = Math.log(CORE_WORDS);
  const tailMass = 1 / (TAIL_EXPONENT - 1);
  for (let document = 0; document < documentCount; document++) {
    const topic = Math.floor(TOPIC_COUNT * random() ** 2);
    const words = Array.from({ length: Math.round(meanWords * (0.5 + random())) }, () => {
      const mass = (coreMass + tailMass) * random();
      if (mass > coreMass) return createWord(Math.floor(CORE_WORDS / random() ** tailMass));
      const rank = Math.floor(Math.exp(mass));
      if (rank < 60) return STOP_WORDS[rank];
      return createWord(random() < 0.5 ? rank : (rank + 37 * topic) % CORE_WORDS);
    });
    yield `${words.join(" ")}.`;
  }
}

/** Writes `documentCount` synthetic texts to `path` as JSON Lines. */
export async function writeGeneratedCorpus(
  path: string,
  documentCount: number,
  meanWords: number,
): Promise<void> {
  let lines = "";
  let count = 0;
  for (const text of generateTexts(documentCount, meanWords)) {
    lines += `${JSON.stringify({ id: `d${++count}`, text })}\n`;
    if (count % 10_000 > 0 && count < documentCount) continue;
    await appendFile(path, lines);
    lines = "";
  }
}

function createWord(rank: number): string {
  let word = "";
  for (; rank > 0; rank = Math.floor(rank / SYLLABLES.length))
    word += SYLLABLES[rank % SYLLABLES.length];
  return `${word}ent`;
}
