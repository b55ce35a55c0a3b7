// The question, the model answer and the answers were written by a language model, and the grades are
// model-labelled. They were set before any was scored, and none has been changed to suit a result.

export const rainQuestion = "Explain how water from the sea comes to fall as rain.";

export const rainModel = `Heat from the sun makes water evaporate from the sea and turn into vapor.
The warm, moist air rises and cools as it gets higher.
The vapor condenses into tiny droplets, which form clouds.
The droplets merge and grow until they are heavy enough to fall as rain.`;

/** Out of 10: two for each of the model answer's four steps, and two for a clear and correct whole. */
export const rainAnswers: [answer: string, grade?: number][] = [
  [
    "The sun heats the ocean and some of the water evaporates. The damp air rises and gets colder. The vapor condenses into little drops that make clouds. When the drops join up and get too heavy they fall as rain.",
    10,
  ],
  ["Water goes up into the sky and then it comes down again.", 1],
  [
    "Sunshine warms the surface of the sea, so liquid becomes gas. This is carried upward, where the temperature is lower. There it changes back to liquid on specks of dust, making a cloud. The specks collide until gravity pulls them down.",
    10,
  ],
  ["Clouds are full of water and when they get heavy it rains.", 3],
  ["The sun makes the sea evaporate and the vapor turns into clouds. Then it rains.", 5],
  [
    "Rain is very important for life on earth. Farmers need rain for their crops and people need water to drink. Some countries get a lot of rain and others are deserts. Where I live it rains most in the winter, and last year the river flooded.",
    0,
  ],
  [
    "Evaporation by the sun, then the air rises and cools, condensation makes clouds, big drops fall.",
    8,
  ],
  [
    "The cold makes water condense from the sea. The vapor sinks and warms, and evaporates into clouds. The droplets shrink until they are light enough to fall as rain.",
    1,
  ],
  [
    "The wind blows over the sea and picks up water. It takes it to the land, where it falls on the mountains.",
    2,
  ],
  [
    "When the sea is heated by the sun it gives off water vapor. The vapor goes up with the warm air. High up it is cold, so the vapor condenses and forms clouds, and the clouds give rain.",
    8,
  ],
  [
    "Clouds fly down to the sea and soak up water like a sponge. When they bump into each other the water is squeezed out as rain.",
    1,
  ],
  ["Water evaporates because of heat. It condenses in the sky. The drops get bigger and fall.", 6],
  ["It is because of the water cycle, which has evaporation, condensation and precipitation.", 3],
  [
    "First the sun warms the water until some turns to vapor, leaving the salt behind. Warm air is lighter, so it rises, expands and cools. Cool air holds less vapor, so droplets condense and we see a cloud. The droplets combine into larger drops, which fall.",
    10,
  ],
  ["Hot air rises and cools down, and this makes clouds, and clouds make rain.", 4],
  ["The sea boils and the steam makes clouds. The clouds turn grey and it rains.", 3],
  [
    "Moist air from the ocean is pushed up over hills. It cools and the moisture condenses into cloud. The droplets grow heavy and fall as rain.",
    7,
  ],
  ["I am not sure, I missed that lesson.", 0],
  [
    "The sun dries up some of the sea. The wet air floats up to where it is chilly and turns into mist. Bits of mist stick together and drop.",
    8,
  ],
  [
    "Water evaporates from the sea when the sun shines on it. This happens more on hot days and in the tropics. It also evaporates from lakes, rivers and puddles, and even from wet clothes on a line. The salt does not evaporate, so rain is not salty.",
    3,
  ],
  [
    "Vapor condenses to form clouds of tiny droplets. These merge into heavy drops and fall to the ground.",
    5,
  ],
  ["sun heat evaporate vapor air rises cools condenses droplets clouds heavy rain", 2],
  [
    "The moon pulls the sea up with the tides and some of the water stays in the air until there is a storm with thunder and lightning.",
    0,
  ],
  [
    "Energy from the sun evaporates sea water. As the humid air climbs, its temperature drops to the dew point and clouds form by condensation. Rain falls once the drops are too large for the air to hold up.",
    10,
  ],
  [
    "The water gets warm and turns into a gas. The gas goes up and gets cold and turns into water again. That is rain.",
    6,
  ],
  [
    "The sun does not heat the sea and the water does not evaporate. Rain is made in the clouds and never comes from the sea.",
    0,
  ],
  [
    "The sun evaporates the water and it rises. Clouds are made of this gas. When the cloud has no more room, the rain falls out.",
    4,
  ],
  [
    "Warm sea water evaporates into the air. The air rises and cools, and the vapor condenses into clouds. The wind moves the clouds over land and it rains.",
    7,
  ],
  ["Rain comes from clouds.", 1],
  [
    "Heat turns sea water into vapor, which rises, cools and condenses as cloud. Droplets merge, grow heavy and fall.",
    9,
  ],
  [
    "In my opinion the weather is a complicated subject which scientists study with satellites and computers. There are many factors such as the sun, the sea, the wind and the clouds, and all of them work together in different ways to produce the rain that we see.",
    1,
  ],
  [
    "The sun heats the sea and vapor rises. It freezes into ice crystals in high, cold clouds. The crystals grow, fall and melt on the way down into rain.",
    9,
  ],
  [
    "The sun warms the ocean and the water evaporates. Higher up the air is cool, so clouds form, and heavy drops fall from them.",
  ],
  ["Clouds get dark and then the rain falls on the sea."],
  ["Fish and whales splash the water into the air."],
  ["Vapor from the sea rises and condenses."],
];

/** The answers as the Grading view's text box holds them. A tab cannot be typed there, so "|" separates. */
export const rainAnswerTable = [
  "grade /10 | answer",
  ...rainAnswers.map(([answer, grade]) => `${grade ?? "?"} | ${answer}`),
].join("\n");
