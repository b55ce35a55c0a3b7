// Test essays, written by a language model.

export const interestRateEssay = [
  "Interest rates are the main tool that a central bank has for steering the economy. When inflation rises above its target, the bank raises rates to cool demand. When growth slows, it cuts them to encourage borrowing and spending.",
  "Higher rates reach households first through the housing market. Mortgage payments go up, so families have less money to spend in the shops. House prices then rise more slowly, and consumer confidence tends to fall.",
  "Companies feel the change as well. Borrowing costs more, so firms delay investment and hire fewer workers. Slower sales and weaker profits then hold back prices and wages across the economy.",
  "The currency is another channel. Higher interest rates attract foreign investors, which pushes up the pound against the dollar and the euro. Imports become cheaper, but exports suffer and the trade deficit may widen.",
  "Economists disagree about how fast these effects work. Most analysts think that a rate rise takes over a year to bring inflation down. The bank must therefore rely on forecasts of growth and prices.",
  "In the end, setting rates is a balance of risks. If the bank moves too late, inflation takes hold. If it moves too early, it may push the economy into recession and raise unemployment.",
];

export const footballParagraph =
  "The home side scored twice in the second half to win the cup match. Their coach praised the young striker, who had been injured for most of the season. The team will face the league champions in the final on Saturday.";

export const bloodEssay = [
  "The heart is a muscle that pumps blood around the body. Its right side sends blood to the lungs. Its left side sends blood through the arteries to every other organ.",
  "In the lungs, red blood cells take up oxygen from the air. They release carbon dioxide at the same time. The blood then returns to the heart through large veins.",
  "Arteries have thick walls of muscle, because the pressure inside them is high. They branch into tiny capillaries. There oxygen passes from the blood into the cells of each tissue.",
  "Veins collect the blood from the capillaries. Valves inside them stop it from flowing backward. The muscles of the legs squeeze the veins and push blood up toward the heart.",
  "Disease can narrow the arteries that supply the heart itself. The muscle then lacks oxygen, and its cells begin to die. Exercise lowers blood pressure and keeps the vessels healthy.",
];
