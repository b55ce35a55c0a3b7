// Written for this project, apart from the first query and its judgements, which are Deerwester et al.'s.

/** The filter's example, for the State of the Union. */
export const exampleFilter = {
  profile: ["health insurance for families", "schools, teachers and students"].join("\n"),
  batch: [
    "Doctors and hospitals must lower the cost of medical care.",
    "The navy has ordered two new vessels for the Pacific squadron.",
    "Every child should learn math and science in a modern classroom.",
    "The treaty settles the boundary between the two republics.",
    "Seniors on Medicare pay too much for prescription drugs.",
    "Farmers expect higher prices for wheat and cotton this year.",
    "A college education should not leave graduates with years of loans.",
    "The Treasury will redeem the notes in gold and silver coin.",
  ].join("\n"),
};

/** The evaluation's example, for the nine titles. */
export const exampleCollection = {
  queries: [
    { id: "1", text: "human computer interaction" },
    { id: "2", text: "graph theory" },
  ],
  judgements: [
    { query: "1", relevant: ["c1", "c2", "c3", "c4", "c5"] },
    { query: "2", relevant: ["m1", "m2", "m3", "m4"] },
  ],
};
