export interface GlossaryEntry {
  /** The heading of its definition. */
  name: string;
  /** A regular expression for the term. Defaults to `name` with an optional "s". */
  pattern?: string;
  definition: string;
}

/** Technical terms and the two sources. Each definition is self-contained. */
export const glossary = {
  lsa: {
    name: "Latent Semantic Analysis",
    pattern: "LSA(?! Explorer)|Latent Semantic Analysis",
    definition:
      "A way to learn what words mean from the documents that they occur in. It counts the words, then keeps only the strongest patterns in the counts.",
  },
  corpus: {
    name: "Corpus",
    pattern: "corpus|corpora",
    definition: "The collection of documents that LSA learns from. It knows nothing else.",
  },
  document: {
    name: "Document",
    definition:
      "One unit of text in the corpus, such as a title or a paragraph. It is one column of the matrix.",
  },
  term: {
    name: "Term",
    definition:
      "A word that is counted, because it passed the filters. It is one row of the matrix.",
  },
  "stop word": {
    name: "Stop word",
    definition:
      "A word such as “the” or “of”, which is so common that it says little of a subject. It is not counted.",
  },
  stemming: {
    name: "Stemming",
    definition: "Reducing words to their stems, so that “walks” and “walking” count as one term.",
  },
  vocabulary: { name: "Vocabulary", definition: "All the terms of a corpus." },
  "bag of words": {
    name: "Bag of words",
    pattern: "bags? of words",
    definition: "A text taken as its word counts alone. The order of the words is lost.",
  },
  matrix: {
    name: "Term–document matrix",
    pattern: "matrix",
    definition:
      "A table with a row for each term and a column for each document. A cell holds the term’s count in that document, or its weight.",
  },
  weighting: {
    name: "Weighting",
    definition:
      "Turning counts into weights, so that a term that distinguishes documents counts for more than one that occurs everywhere.",
  },
  "local weight": {
    name: "Local weight",
    definition:
      "What a term’s count in one document is worth. With a logarithm, each repeat adds less than the last.",
  },
  "global weight": {
    name: "Global weight",
    definition:
      "One factor for each term. Most schemes make it large for a term found in few documents and small for one spread over all.",
  },
  entropy: {
    name: "Entropy weight",
    pattern: "(?:log-)?entropy",
    definition:
      "A term’s weight by how it is spread: 1 if it is all in one document, 0 if it is spread evenly over all. Log-entropy multiplies it by ln(1 + count).",
  },
  idf: {
    name: "Inverse document frequency",
    pattern: "(?:tf-)?idf",
    definition:
      "The logarithm of the number of documents over the number that contain the term, so rare terms weigh more. tf-idf multiplies it by the term’s frequency in a document.",
  },
  "unit length": {
    name: "Unit length",
    definition:
      "Scaled to a length of 1, so that only the direction is left and a long document counts no more than a short one.",
  },
  svd: {
    name: "Singular value decomposition",
    pattern: "SVD|singular value decomposition|decomposition",
    definition:
      "Writing the matrix as U Σ Vᵀ: a sum of simple patterns, the strongest first. U has a row for each term, V has a row for each document, and Σ holds the singular values.",
  },
  "singular value": {
    name: "Singular value",
    definition:
      "The strength of one dimension, written σ. Its square is how much of the matrix’s sum of squares that dimension holds.",
  },
  dimension: {
    name: "Dimension",
    definition:
      "One pattern of terms that tend to occur together, or apart. It is one axis of the space, and the strongest comes first.",
  },
  k: {
    name: "k",
    pattern: "k",
    definition:
      "The number of dimensions kept. With too few, different subjects merge; with all of them, LSA only matches keywords.",
  },
  rank: {
    name: "Rank",
    // Matches the rank of a matrix, but not a position in a list or the verb.
    pattern: "(?<=(?:full|the matrix’s|a matrix of) )rank|rank(?= of the matrix)",
    definition: "The number of dimensions needed to reconstruct the matrix exactly.",
  },
  latent: {
    name: "Latent",
    definition: "Found in the counts rather than given. A latent dimension comes with no name.",
  },
  space: {
    name: "Semantic space",
    pattern: "(?:semantic )?space",
    definition:
      "The k dimensions in which every term and text is a vector. Words that are used in similar contexts point in similar directions.",
  },
  vector: {
    name: "Vector",
    definition:
      "A list of numbers, one for each dimension: an arrow in the space. A text’s vector is the weighted sum of its terms’ vectors.",
  },
  "folding in": {
    name: "Folding in",
    pattern: "fold(?:s|ed|ing)?[ -]in",
    definition:
      "Projecting a new text into an existing space by summing its terms’ vectors. The space does not change.",
  },
  cosine: {
    name: "Cosine",
    definition:
      "How alike two texts are, by the angle between their vectors: 1 for the same direction, 0 for a right angle, −1 for opposite ones.",
  },
  orthogonal: {
    name: "Orthogonal",
    pattern: "orthogonal",
    definition: "At right angles, so with a cosine of 0.",
  },
  "keyword matching": {
    name: "Keyword matching",
    pattern: "keyword match(?:ing)?",
    definition: "Comparing texts only by the terms that they share. It cannot see synonyms.",
  },
  synonymy: {
    name: "Synonymy",
    definition: "Different words for one meaning, such as “car” and “automobile”.",
  },
  polysemy: {
    name: "Polysemy",
    definition:
      "One word with several meanings, such as “bank”. LSA gives it one vector, a blend of them all.",
  },
  pmi: {
    name: "Pointwise mutual information",
    pattern: "PMI|pointwise mutual information",
    definition:
      "How much more often two words occur together than they would by chance, as a logarithm. It needs counts alone, and no SVD.",
  },
  "length effect": {
    name: "Length effect",
    definition:
      "Long texts get high cosines even when they are unrelated, since what all words have in common adds up while their differences cancel.",
  },
  "length correction": {
    name: "Length correction",
    definition:
      "Removes the component that all word vectors share, which makes long texts look alike. It either leaves out dimension 1 or subtracts the mean word vector (centring).",
  },
  "normalised word vectors": {
    name: "Normalised word vectors",
    pattern: "normalis(?:e|ed|ing) (?:the )?word vectors",
    definition:
      "Each term’s vector is scaled to unit length before a text’s vectors are summed, so that frequent words do not dominate rare ones.",
  },
  method: {
    name: "Term, document and context method",
    pattern: "(?:term|document|context) method|(?<=^|\\n)method(?=\\n|$)",
    definition:
      "How a text’s vector is scaled by the singular values: not at all (term method, Σ⁰), divided by them (document method, Σ⁻¹) or multiplied by them (context method, Σ¹).",
  },
  "random baseline": {
    name: "Random baseline",
    pattern: "random baselines?|(?<=(?:above|below|within) )chance",
    definition:
      "The distribution of a score when there is no real relation, such as the cosines of unrelated texts of the same lengths. A score is “above chance” if it reaches the baseline’s 95th percentile.",
  },
  z: {
    name: "z-score",
    pattern: "z-scores?|z",
    definition: "The number of standard deviations by which a value lies above the mean.",
  },
  percentile: {
    name: "Percentile",
    definition: "The percentage of the reference scores that are lower than a given score.",
  },
  threshold: {
    name: "Threshold",
    definition: "The score above which two texts are taken to match.",
  },
  precision: {
    name: "Precision",
    pattern: "(?<!average )precision",
    definition: "The fraction of the documents found that are relevant.",
  },
  recall: { name: "Recall", definition: "The fraction of the relevant documents that are found." },
  "average precision": {
    name: "Average precision",
    pattern: "(?:mean )?average precision",
    definition:
      "A score for a ranking: the precision at the position of each relevant document, averaged. It is 1 if they all come first.",
  },
  cluster: {
    name: "Cluster",
    definition: "A group of points that point in much the same direction, found without labels.",
  },
  basis: {
    name: "Basis",
    pattern: "basis",
    definition:
      "A set of axes in which any vector can be written in just one way. Another basis gives the same vectors other coordinates.",
  },
  expectation: {
    name: "Expectation",
    definition: "Something that a tutor hopes to hear: one part of a good answer.",
  },
  "adapted cosine": {
    name: "Adapted cosine",
    definition: "A cosine taken in the dimensions that distinguish a set of similar expectations.",
  },
  coverage: {
    name: "Coverage",
    pattern: "coverage|covers",
    definition:
      "How much of an expectation lies within the span of all that was said, from 0 to 1. Saying more never lowers it.",
  },
  span: {
    name: "Span",
    pattern: "(?<=(?:the|their|its) )span",
    definition:
      "The set of all linear combinations of some vectors: everything that can be made by scaling and adding them.",
  },
  projection: {
    name: "Projection",
    definition: "The component of a vector that lies along a line or within a span.",
  },
  coherence: {
    name: "Coherence",
    definition:
      "How well a text holds together, measured by the cosine of each part with the next.",
  },
  correlation: {
    name: "Correlation",
    definition:
      "How closely two variables vary together: 1 for a perfect positive relation, 0 for none, −1 for a perfect negative one.",
  },
  reconstruction: {
    name: "Rank-k reconstruction",
    pattern: "(?:rank-(?:k|\\d+) )?reconstructions?",
    definition:
      "The matrix computed from the first k dimensions only. No other matrix of rank k is closer to the original in the sum of squared differences.",
  },
  residual: {
    name: "Residual",
    definition:
      "The part that an approximation leaves out: the original minus its reconstruction or projection.",
  },
  loading: {
    name: "Loading",
    definition:
      "A term’s coefficient on one dimension, which is an entry of U. The terms with the largest positive and negative loadings characterise the dimension.",
  },
  "scree plot": {
    name: "Scree plot",
    definition:
      "The singular values in descending order. A bend, after which they level off, suggests a value for k.",
  },
  "sum of squares": {
    name: "Sum of squares",
    pattern: "sums? of squares",
    definition:
      "The sum of a matrix’s squared entries, which equals the sum of its squared singular values.",
  },
  covariate: {
    name: "Covariate",
    definition:
      "A known property of the documents, such as a year or a label, that is compared with their coordinates.",
  },
  "adjusted r²": {
    name: "Adjusted R²",
    pattern: "(?:adjusted )?R²",
    definition:
      "The fraction of variance that a covariate explains, corrected for the fraction that its number of groups would explain by chance.",
  },
  "p-value": {
    name: "p-value",
    pattern: "p-values?|p(?= [=<] )",
    definition:
      "The probability of a result at least this extreme if there were no real effect. Below 0.05 is conventionally called significant.",
  },
  "interquartile range": {
    name: "Interquartile range",
    definition:
      "The interval from the 25th to the 75th percentile, which contains half of the values.",
  },
  "document frequency": {
    name: "Document frequency",
    pattern: "(?<!inverse )document frequenc(?:y|ies)",
    definition: "The number of documents that contain a term, written df.",
  },
  "t-sne": {
    name: "t-SNE",
    definition:
      "A nonlinear layout that keeps each point close to its nearest neighbours. Its axes and its long distances have no meaning.",
  },
  "leave-one-out": {
    name: "Leave-one-out",
    definition:
      "Cross-validation in which each item is predicted from all the others, so that no item is scored by a model that has seen it.",
  },
  "mean absolute error": {
    name: "Mean absolute error",
    definition:
      "The average size of the difference between predicted and true values, ignoring its sign.",
  },
  centroid: { name: "Centroid", definition: "The mean of a group of vectors." },
  "hu et al.": {
    name: "Hu et al.",
    pattern: "Hu et al\\.",
    definition:
      "“Strengths, Limitations, and Extensions of LSA”, by Hu, Cai, Wiemer-Hastings, Graesser and McNamara. The numbered figures, tables and equations are theirs.",
  },
  lecture: {
    name: "The lecture",
    pattern: "(?<=the )lecture",
    definition:
      "“Semantic Similarity from Corpora: Latent Semantic Analysis”, by Carlo Strapparava.",
  },
} satisfies Record<string, GlossaryEntry>;

export type GlossaryTerm = keyof typeof glossary;
