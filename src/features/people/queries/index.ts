export { getAssignment, getAssignmentTable, getLoadTable } from "./assignment.ts";
export { getCommunities } from "./communities.ts";
export { getExperts, getExpertsTable } from "./experts.ts";
export { getFields, getNameDecisions } from "./names.ts";
export {
  getNearestPeople,
  getNearestTable,
  getPairsTable,
  getPeopleTable,
} from "./nearest-people.ts";
