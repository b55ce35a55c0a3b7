/** Returns 64 random bits in base 36. `crypto.randomUUID` is unavailable on plain http. */
export function createRandomId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
