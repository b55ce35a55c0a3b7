// Written by a language model for the Coherence view. The paragraph on the violin is off topic on purpose.

export const riverEssay = `A river begins as rain and melting snow on high ground. The water runs down the slopes in small streams, and washes soil and sand from the land. These streams join one another in the valleys and become a river. In the mountains the river is fast, and its current cuts deep into the rock. Over thousands of years it can carve a narrow gorge between steep cliffs of stone.

On the plain the water of the river slows and drops the mud and sand that it has carried. Each flood spreads this mud over the land and leaves a rich soil behind. Farmers plant wheat, rice and other crops in that soil. In dry seasons the farmers dig ditches to bring water to their fields. A good harvest of grain can then feed far more people than the farms themselves hold.

A violin has four strings and is played with a bow. The musician holds the instrument under the chin and presses the strings to change the note. In an orchestra the violins often play the melody. Composers have written much of their finest music for it.

Where the fields by the river give plenty of food, villages grow into towns and cities. The people of these towns buy and sell their goods in markets. Merchants trade grain and cloth for money, and send their goods to distant markets by boat. Boats and ships can carry a heavy cargo far more cheaply than carts. Many great ports were built where ships from the sea could meet boats from the river.

Towns and cities also pour their waste into the water of the river. Sewage and chemical waste from factories poison the fish. People who drink the dirty water fall ill with fever and other diseases. To prevent such disease, governments have passed laws against pollution. Under those laws a court can fine a company that breaks the rules. Some rivers are now clean enough for salmon and other fish to return.`;
