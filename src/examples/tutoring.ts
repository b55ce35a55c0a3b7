// The worked examples of Hu, Cai, Wiemer-Hastings, Graesser and McNamara, "Strengths, Limitations, and
// Extensions of LSA", with the numbers printed there. Those are shown beside ours, never in their place.

export const movingBody = {
  expectations: [
    "The horizontal speed is constant for the moving body",
    "The vertical speed is zero for the moving body",
  ],
  answer: "The moving body will move forward with constant speed.",
};

/** One row per expectation. */
export const table1 = [
  { all: 0.556, withoutShared: 0.258 },
  { all: 0.444, withoutShared: 0 },
];

/** d′ on all dimensions, and on those that differ. */
export const figure5 = { all: 2.07, differing: 3.05 };

export const pumpkinQuestion =
  "Suppose a runner is running in a straight line at a constant speed and throws a pumpkin straight up. Where will the pumpkin land? Explain why.";

export const pumpkin = {
  expectations: ["The pumpkin will land in the runner's hands."],
  turns: [
    "I think, correct me if I am wrong, it will not land before or behind the guy.",
    "The reason is clear; they have the same horizontal speed.",
    "The pumpkin will land in the runner's hand.",
    "Did I say anything wrong?",
    "Come on, I thought I have said that!",
  ],
};

/** One row per turn. */
export const table3 = [
  { cumulativeCosine: 0.431, gain: 0.431, coverage: 0.431 },
  { cumulativeCosine: 0.43, gain: 0.175, coverage: 0.466 },
  { cumulativeCosine: 0.751, gain: 0.885, coverage: 1 },
  { cumulativeCosine: 0.713, gain: 0, coverage: 1 },
  { cumulativeCosine: 0.667, gain: 0, coverage: 1 },
];
