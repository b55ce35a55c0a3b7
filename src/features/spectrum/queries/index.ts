export { spectrum } from "../../../engine/methods/matrix/spectrum.ts";
