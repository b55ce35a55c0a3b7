const TEXT_NAME =
  /^(?:(?:full|raw|page) ?)?(?:te[xk]s?t[eo]?|testo|body|content|abstract|passage|paragraph|sentence|speech|transcript|essay|response|answer|comment|review|feedback|message|tweet|description|summary|document)s?$/;
const ID_NAME = /^(?:id|doc(?:ument)? ?id|identifier)$/;
const KEY_NAME =
  /^(?:.+ id|doc|document|docno|key|no|nr|number|#|name|file|file ?name|pmid|doi|uid|uuid|column 1)$/;
const OTHER_NAME = /^(?:title|year|date|timestamp|author|speaker|label|category|topic|source)$/;

/** "Doc_ID " and "docId" both give "doc id". */
function normalizeName(name: string): string {
  return name
    .slice(0, 100)
    .replace(/(?<=[a-z])(?=[A-Z])|[\s_.-]+/g, " ")
    .trim()
    .toLowerCase();
}

export function isTextName(name: string): boolean {
  return TEXT_NAME.test(normalizeName(name));
}

/** As "review_text" and "Customer feedback" do. */
export function endsInTextName(name: string): boolean {
  return TEXT_NAME.test(normalizeName(name).replace(/^(?!no )(?:\S+ ){1,2}/, ""));
}

export function isIdName(name: string): boolean {
  return ID_NAME.test(normalizeName(name));
}

/** Such a column is the id only if its values differ: "user_id" may name the author. */
export function isKeyName(name: string): boolean {
  return KEY_NAME.test(normalizeName(name));
}

export function isCommonColumnName(name: string): boolean {
  return isTextName(name) || isIdName(name) || OTHER_NAME.test(normalizeName(name));
}
