export {
  getExampleAccuracy,
  getHeldOutScores,
  getScoreTable,
  getScoresByLanguage,
} from "./held-out-test.ts";
export { importTexts } from "./import-texts.ts";
export { getLanguagesOverview } from "./overview.ts";
export { getGlossary, getSearchTable, searchTexts, translateText } from "./search.ts";
export { buildTestSpaces } from "./test-spaces.ts";
