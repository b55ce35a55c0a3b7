// The items were written for this project by a language model, before any method was run on them. Their
// keys, ratings and categories are model-labelled. None of the questions is from the TOEFL.

/** One question per line: the word, four choices and the key. */
export const exampleQuestions = {
  general: `
physician, lawyer, doctor, merchant, sailor, doctor
enormous, huge, narrow, bitter, distant, huge
purchase, borrow, carry, destroy, buy, buy
rapid, heavy, gentle, swift, hollow, swift
assist, refuse, help, follow, punish, help
error, mistake, journey, reward, custom, mistake
conceal, admire, divide, repeat, hide, hide
wealthy, honest, rich, weary, foreign, rich
courage, wisdom, hunger, bravery, sorrow, bravery
commence, begin, forget, gather, deny, begin
vessel, tower, garden, letter, ship, ship
peril, comfort, danger, profit, silence, danger
liberty, duty, property, freedom, victory, freedom
select, choose, spend, bury, teach, choose
reply, threat, promise, prayer, answer, answer
tranquil, fierce, calm, costly, crowded, calm
foe, guest, servant, enemy, witness, enemy
obtain, acquire, abandon, explain, resist, acquire
ancient, sacred, secret, splendid, old, old
forbid, persuade, prohibit, imitate, inherit, prohibit
sufficient, frequent, recent, adequate, severe, adequate
grief, sorrow, pride, patience, envy, sorrow
tempest, harvest, island, shadow, storm, storm
permit, compel, allow, pretend, observe, allow
odd, plain, proud, strange, loyal, strange
labor, work, leisure, debt, praise, work
vanish, wander, tremble, linger, disappear, disappear
entire, single, whole, former, inner, whole
illness, poverty, anger, disease, ignorance, disease
construct, build, measure, sell, defend, build
feeble, cruel, eager, clever, weak, weak
ocean, desert, sea, valley, forest, sea
evident, doubtful, useful, obvious, pleasant, obvious
diminish, reduce, collect, deliver, approve, reduce
tale, song, map, debt, story, story
seldom, slowly, rarely, nearly, gladly, rarely
infant, widow, soldier, baby, stranger, baby
accurate, precise, ample, urgent, humble, precise
demonstrate, borrow, hesitate, suffer, prove, prove
fury, pity, rage, shame, wonder, rage
vacant, noisy, fertile, empty, steep, empty
objective, goal, method, obstacle, opinion, goal
mend, weigh, spill, lend, repair, repair
annual, local, yearly, legal, partial, yearly
garments, weapons, tools, clothes, vessels, clothes
quarrel, dispute, feast, bargain, lesson, dispute
damp, dusty, sharp, pale, moist, moist
swiftly, quietly, quickly, firmly, fairly, quickly
revenue, expense, treaty, income, census, income
cautious, careful, cheerful, grateful, powerful, careful
summit, border, cave, shore, peak, peak
terminate, extend, end, propose, examine, end
fragrance, texture, melody, scent, shade, scent
candid, frank, timid, idle, vain, frank
shout, crawl, blink, nod, yell, yell
residence, office, dwelling, prison, market, dwelling
hinder, inspire, inform, obstruct, consult, obstruct
abundant, plentiful, fragile, remote, solemn, plentiful
astonish, amuse, annoy, advise, amaze, amaze
pledge, complaint, promise, rumor, riddle, promise`,
  nineTitles: `
human, trees, user, time, survey, user
computer, minors, human, system, trees, system
trees, graph, response, interface, user, graph
user, graph, time, minors, human, human
minors, system, survey, graph, computer, graph
system, computer, trees, time, survey, computer`,
  cosmonauts: `
cosmonaut, moon, car, astronaut, truck, astronaut
astronaut, cosmonaut, truck, moon, car, cosmonaut
car, moon, truck, astronaut, cosmonaut, truck
truck, astronaut, cosmonaut, moon, car, car`,
};

/** Two words and how related they are, from 0 to 10. */
export const examplePairs = `
doctor, physician, 9.8
ship, vessel, 9.3
sea, ocean, 9.5
freedom, liberty, 9.7
money, cash, 9.4
storm, tempest, 9.3
child, infant, 8.4
street, road, 8.8
war, battle, 8.5
law, statute, 9
king, queen, 8
teacher, school, 7.8
bread, butter, 7
river, lake, 7.2
horse, saddle, 7
judge, court, 8
sun, moon, 7
farmer, harvest, 7.2
soldier, weapon, 6.8
book, library, 7.6
fire, smoke, 7.4
tax, income, 6.8
bird, fish, 5
church, music, 4
winter, coat, 5.5
gold, iron, 5.8
city, market, 4.5
mountain, forest, 5
hand, tool, 4.8
night, fear, 3.8
water, health, 3.8
family, house, 5.8
island, trade, 2.5
letter, journey, 2.2
oil, window, 0.8
mother, railroad, 0.3
cloud, justice, 0.4
knife, election, 0.3
whale, budget, 0.1
salt, prayer, 0.9
coal, smile, 0.2
tooth, treaty, 0.1
grass, clock, 0.4
bridge, hunger, 0.3
silver, sleep, 0.5`;

export const exampleOpposites = `
hot, cold
good, evil
rich, poor
north, south
war, peace
buy, sell
love, hate
day, night
male, female
strong, weak
increase, decrease
victory, defeat
friend, enemy
life, death
young, old
wet, dry
true, false
public, private
imports, exports
summer, winter`;

/** Words with two well-known senses. Those that split most clearly in General English come first. */
export const examplePolysemes =
  "pitch trunk ring tongue seal organ bat star spring bank cell court crane key plant pupil survey".split(
    " ",
  );

export const exampleCategories = `
animals: horse, dog, sheep, lion, wolf, rabbit, elephant, cow
body: arm, leg, shoulder, knee, neck, chest, elbow, foot
colours: red, green, blue, yellow, purple, brown, pink, gray
family: mother, father, sister, brother, uncle, daughter, son, wife
metals: iron, copper, gold, silver, tin, zinc, steel, brass
weather: rain, snow, wind, storm, fog, thunder, frost, cloud`;

/** On the TOEFL's 80 synonym questions, as Strapparava's lecture gives them. Shown as context only. */
export const publishedToefl = [
  { name: "LSA", share: 0.65 },
  { name: "PMI-IR", share: 0.725 },
  { name: "Foreign students", share: 0.645 },
];
