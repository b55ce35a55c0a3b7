// AssemblyScript. No kernel allocates. Most process the half-open row range [from, to).
export {
  addProduct,
  addTables,
  clear,
  combine,
  gatherColumns,
  gram,
  innerProducts,
  solveTriangular,
} from "./dense";
export { numberChunks } from "./chunks";
export { attract, repel, squaredDistances } from "./pairs";
export { rowProducts } from "./rows";
export { sparseTimesPanel, sparseTimesRows } from "./sparse";
