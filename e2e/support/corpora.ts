import { randomInt, randomLcg } from "d3";

/** The count matrix of the nine titles, with columns c1…c5, m1…m4. */
export const nineTitleCounts = {
  human: [1, 0, 0, 1, 0, 0, 0, 0, 0],
  interface: [1, 0, 1, 0, 0, 0, 0, 0, 0],
  computer: [1, 1, 0, 0, 0, 0, 0, 0, 0],
  user: [0, 1, 1, 0, 1, 0, 0, 0, 0],
  system: [0, 1, 1, 2, 0, 0, 0, 0, 0],
  response: [0, 1, 0, 0, 1, 0, 0, 0, 0],
  time: [0, 1, 0, 0, 1, 0, 0, 0, 0],
  eps: [0, 0, 1, 1, 0, 0, 0, 0, 0],
  survey: [0, 1, 0, 0, 0, 0, 0, 0, 1],
  trees: [0, 0, 0, 0, 0, 1, 1, 1, 0],
  graph: [0, 0, 0, 0, 0, 0, 1, 1, 1],
  minors: [0, 0, 0, 0, 0, 0, 0, 1, 1],
};

export const nineTitleIds = ["c1", "c2", "c3", "c4", "c5", "m1", "m2", "m3", "m4"];

const TOPICS = ["sea", "farm", "law", "sky"];

/**
 * Returns seeded `{ id, text, topic, year }` records. Words such as "sea3" or "common12" are drawn
 * mostly from the record's topic, with a probability that falls with their number. A fifth are
 * "the".
 */
export function createTopicCorpus({ documents = 600, wordsPerTopic = 50, seed = 0.42 } = {}) {
  const random = randomLcg(seed);
  const sampleLength = randomInt.source(random)(8, 60);
  const sampleElement = (list) => list[Math.floor(random() * list.length)];
  return Array.from({ length: documents }, (_, index) => {
    const topic = TOPICS[index % TOPICS.length];
    const words = Array.from({ length: sampleLength() }, () => {
      if (random() < 0.2) return "the";
      const prefix = random() < 0.6 ? topic : random() < 0.8 ? "common" : sampleElement(TOPICS);
      return prefix + Math.floor((wordsPerTopic + 1) ** random());
    });
    return { id: `doc${index + 1}`, text: words.join(" "), topic, year: 1900 + (index % 100) };
  });
}
