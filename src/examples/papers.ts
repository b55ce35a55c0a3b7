/**
 * Abstracts written by a language model for this example. No president wrote them: the names are there
 * so that the best reviewer is often ruled out.
 */
export const presidentialPapers = `title,authors,abstract
Health insurance,William J. Clinton; Barack Obama,"Millions of families have no health insurance. We ask how Medicare, lower drug costs and a choice of doctors could extend care to them."
Terrorist networks,george w. bush,"Terrorists train abroad and plot attacks at home. We study how intelligence and allies in Iraq and Afghanistan disrupted their networks."
Slavery in Kansas,"Buchanan, James",Could a territorial legislature exclude slavery before statehood? We read the constitution of Kansas and the votes of its convention.
Emancipation,A. Lincoln,"A plan to free the slaves of the loyal states with compensation, and its cost beside that of putting down the rebellion."
The ship canal,Theodore Roosevelt and William H. Taft,"We compare the Panama and Nicaragua routes for a ship canal, with the treaties, locks and tolls that each would need."
Railway trusts,Theodore Roosevelt,Great corporations in interstate commerce win secret rebates. We argue for a commission with the power to supervise railway rates.
Gold or silver,Grover Cleveland,"The coinage of silver drains the gold reserve of the Treasury. We trace the effect on notes, bonds and the currency."
The national bank,Andrew Jackson,"A national bank holds the public deposits and issues paper. We ask whether state banks, or the Treasury itself, would keep them more safely."
Containment,Harry S. Truman; Dwight D. Eisenhower,Free nations face Soviet and communist aggression in Europe and Asia. We weigh military alliances and atomic weapons against economic aid.
Oil and inflation,Jimmy Carter,"Imported oil drives up prices. We model conservation, solar energy and the deregulation of natural gas."
The depression,Herbert Hoover,"When banks fail and unemployment spreads, can public works, credit for farmers and local relief bring a recovery?"
Neutral ships,James Madison,"British cruisers seize our vessels and impress our seamen. We review the blockades and decrees, and the rights of neutral commerce."
`;
