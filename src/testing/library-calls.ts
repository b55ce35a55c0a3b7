import * as lsa from "../index.ts";

/**
 * One call of each library function, in dependency order, with lists of 100 items. The space needs
 * over 500 documents, with an "author" field that includes "Author 0".
 */
export function createLibraryCalls(space: lsa.Space): Record<string, () => unknown> {
  const texts = space.documents.slice(0, 100).map(({ text }) => text);
  const words = lsa
    .distinctiveWords(space, [...texts.keys()], { limit: 100 })
    .map(({ term }) => term);
  const [a, b] = texts;
  const turns = texts.slice(1, 6);
  const [word, other] = words;
  const questions = words.map((stem, index) => ({
    word: stem,
    choices: [1, 2, 3, 4].map((offset) => words[(index + offset) % words.length]),
    key: 0,
  }));
  const pairs = texts.map((text, index) => ({ a: text, b: texts.at(index - 1)!, rating: index }));
  const queries = texts.map((text, index) => ({ text, relevant: [space.documents[index].id] }));
  const block = { terms: [...texts.keys()], documents: [...texts.keys()] };
  let positions: Float32Array | undefined;
  return {
    similarity: () => space.similarity(a, b),
    search: () => space.search(a),
    neighbors: () => space.neighbors(word),
    matrixCells: () => lsa.matrixCells(space, block),
    cellArithmetic: () => lsa.cellArithmetic(space, 0, 0),
    topicBlocks: () => lsa.topicBlocks(space, { terms: 30, documents: 30, blocks: 5 }),
    compareRows: () => lsa.compareRows(space, word, other),
    hiddenPairs: () => lsa.hiddenPairs(space),
    spectrum: () => lsa.spectrum(space),
    informativeAxes: () => lsa.informativeAxes(space),
    project: () => lsa.project(space),
    dimensionEnds: () => lsa.dimensionEnds(space, { dimension: 2 }),
    clusters: () => lsa.finish(lsa.clusters(space, { of: "documents" })),
    neighbourLayout: () =>
      ({ positions } = lsa.finish(lsa.neighbourLayout(space, { of: "documents" }))),
    layoutFaithfulness: () => lsa.finish(lsa.layoutFaithfulness(space, "documents", positions!)),
    distinctiveWords: () => lsa.distinctiveWords(space, [...space.documents.keys()].slice(500)),
    metadataFields: () => lsa.metadataFields(space.documents),
    associations: () => lsa.associations(space, lsa.factorsOf(space.model)[0]),
    firstDimension: () => lsa.firstDimension(space),
    meanWordShares: () => lsa.meanWordShares(space),
    keywordCosines: () => lsa.keywordCosines(space, a),
    nearestTerms: () => lsa.nearestTerms(space, a),
    evaluateRetrieval: () => lsa.evaluateRetrieval(space, { queries }),
    compare: () => lsa.compare(space, a, b),
    prepareBaselines: () => lsa.prepareBaselines(space),
    randomTexts: () => lsa.randomTexts(space, { size: 64, count: 100 }),
    explainCosine: () => lsa.explainCosine(space, a, b),
    similarityMeasures: () => lsa.similarityMeasures(space, a, b),
    checkTheorem: () => lsa.checkTheorem(space, a, b),
    lengthEffect: () => lsa.lengthEffect(space),
    suggestAxes: () => lsa.suggestAxes(space),
    centroid: () => lsa.centroid(space, { field: "author", value: "Author 0" }),
    perspective: () => lsa.perspective(space, { axes: [word, other] }),
    adaptToContext: () => lsa.adaptToContext(space, { expectations: turns, answer: a }),
    keywordContext: () => lsa.keywordContext(turns, a),
    simulateContext: () => lsa.simulateContext(),
    coverage: () => lsa.coverage(space, a, turns),
    chanceCoverage: () => lsa.chanceCoverage(space, a, turns),
    tutorFeedback: () => lsa.tutorFeedback(space, [a], turns),
    pmi: () => lsa.pmi(space, word, other),
    synonymTest: () => lsa.synonymTest(space, { questions }),
    accuracyAcrossK: () => lsa.accuracyAcrossK(space, { questions }),
    scorePairs: () => lsa.scorePairs(space, { pairs }),
    agreementAcrossK: () => lsa.agreementAcrossK(space, { pairs, ks: [10, 100, 300] }),
    wordSenses: () => lsa.wordSenses(space, { word }),
    clusterWords: () => lsa.clusterWords(space, { words }),
    coherence: () => lsa.coherence(space, texts.join(" ")),
    gradeAnswers: () =>
      lsa.gradeAnswers(space, {
        model: a,
        answers: texts.map((text, index) => ({ text, grade: index % 10 })),
      }),
    listPeople: () => lsa.listPeople(space),
    similarPeople: () => lsa.similarPeople(space, "Author 0"),
    communities: () => lsa.communities(space),
    findExperts: () => lsa.findExperts(space, a),
    assignReviewers: () =>
      lsa.assignReviewers(
        space,
        texts.map((text, index) => ({ id: `${index}`, text })),
      ),
    methodsParagraph: () => lsa.methodsParagraph(space),
  };
}
