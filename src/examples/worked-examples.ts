import type { ExampleSourceText } from "./example-file.ts";

export const nineTitles: ExampleSourceText[] = Object.entries({
  c1: "Human machine interface for Lab ABC computer applications",
  c2: "A survey of user opinion of computer system response time",
  c3: "The EPS user interface management system",
  c4: "System and human system engineering testing of EPS",
  c5: "Relation of user-perceived response time to error measurement",
  m1: "The generation of random, binary, unordered trees",
  m2: "The intersection graph of paths in trees",
  m3: "Graph minors IV: Widths of trees and well-quasi-ordering",
  m4: "Graph minors: A survey",
}).map(([name, text]) => ({
  name,
  text,
  metadata: { topic: name.startsWith("c") ? "human-computer interaction" : "graph theory" },
}));

export const cosmonauts: ExampleSourceText[] = Object.entries({
  d1: "cosmonaut moon car",
  d2: "astronaut moon",
  d3: "cosmonaut",
  d4: "car truck",
  d5: "car",
  d6: "truck",
}).map(([name, text]) => ({ name, text, metadata: {} }));
