// Approximate comparison of the words of personal names. It favors recall over precision.

const TITLES = new Set(
  (
    "dr dra prof professor mr mrs ms miss mx sir rev jr sr ii iii iv phd dphil md msc bsc mba mph " +
    "rn dds esq dipl ing habil med rer nat assoc asst corresponding presenting presenter author nee"
  ).split(" "),
);
const PARTICLES = new Set(
  "van von de der den del della di da dos das du la le el al bin ibn ter ten zu of the".split(" "),
);

/** Letters that Unicode does not decompose, and Cyrillic and Greek, as ASCII. */
const TRANSLITERATIONS = new Map(
  (
    "øo łl đd ðd þth æae œoe ıi ħh ŋn əa аa бb вv гg дd еe жzh зz иi іi єe кk лl мm нn оo пp рr сs " +
    "тt уu фf хkh цts чch шsh щshch ъ ыy ь эe юyu яya αa βv γg δd εe ζz ηi θth ιi κk λl μm νn ξx " +
    "οo πp ρr σs ςs τt υu φf χch ψps ωo"
  )
    .split(" ")
    .map((entry) => [entry[0], entry.slice(1)]),
);

/** Each group is a given name with short forms that are not a prefix or suffix of it. */
const NICKNAME_GROUPS = (
  "robert bob bobby,william bill billy,richard dick rick,edward ted ned eddie,theodore ted teddy," +
  "elizabeth liz lizzie betty betsy libby,margaret peggy meg maggie,anthony antonio tony toni," +
  "katherine catherine kathryn kate katie kathy cathy,james jim jimmy jamie,john jack johnny," +
  "michael mike mick,thomas tom tommy,joseph joe,david dave,stephen steven steve,charles chuck," +
  "andrew andy,henry hank harry,ann anne nancy,mary molly polly,rebecca becky,patricia trish," +
  "alexander aleksandr alexandra sasha sandy,jose pepe,francisco paco pancho,ignacio nacho," +
  "giuseppe beppe,johannes hans,dwight ike,nicholas nick,susan sue,lawrence larry,virginia ginny"
)
  .split(",")
  .map((group) => group.split(" ").map((name) => getMatchWords(name)[0]));

const MIN_MISSPELLED_LENGTH = 5;

/**
 * Returns the words and numbers of `text` without titles and degrees, folded so that "Müller",
 * "Muller" and "Mueller" are equal. Each Han, kana or Hangul character is a word.
 */
export function getMatchWords(text: string): string[] {
  const folded = text
    .replace(/[ʰ-ʸᴬ-ᶿ]/g, " ")
    .replace(/\bPh\.? ?D\b|\bD\.? ?Phil\b|\b[MB]\. ?Sc\b/gi, " ")
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu, " $& ")
    .toUpperCase()
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u064b-\u0652'’‘`´ʼ?\ufffd\p{Cf}]/gu, "")
    .replace(/\P{ASCII}/gu, (letter) => TRANSLITERATIONS.get(letter) ?? letter);
  const words = folded.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
  return words
    .filter((word) => !TITLES.has(word))
    .map((word) => word.replace(/(?<=[aou])e|(?<=a)a/g, ""));
}

/** Whether `word` can identify a person: not an initial, a number or a particle such as "van". */
export function isNameWord(word: string): boolean {
  return word.length > 1 && !PARTICLES.has(word) && !/\p{N}/u.test(word);
}

/** Whether one given name is the other's initial, prefix, suffix or known nickname. */
export function isShortForm(a: string, b: string): boolean {
  const [shorter, longer] = a.length <= b.length ? [a, b] : [b, a];
  return (
    longer.startsWith(shorter) ||
    (shorter.length > 2 && longer.endsWith(shorter)) ||
    NICKNAME_GROUPS.some(
      (group) =>
        group.includes(longer) && group.some((name) => name === shorter || name[0] === shorter),
    )
  );
}

/** Whether two long words differ by at most one insertion, deletion, substitution or transposition. */
export function isMisspelling(a: string, b: string): boolean {
  if (Math.max(a.length, b.length) < MIN_MISSPELLED_LENGTH) return false;
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  const [restA, restB] = [a.slice(start), b.slice(start)];
  return (
    restA.slice(1) === restB.slice(1) ||
    restA.slice(1) === restB ||
    restA === restB.slice(1) ||
    restA === restB[1] + restB[0] + restB.slice(2)
  );
}
