let lastId = 0;

/**
 * Wraps large arrays in a query parameter. Requests are compared as JSON, in which a payload is
 * only its id.
 */
export class KeyedPayload<Content> {
  readonly id = ++lastId;
  readonly content: Content;

  constructor(content: Content) {
    this.content = content;
  }

  toJSON(): number {
    return this.id;
  }
}
