import type { MouseEventHandler } from "react";

/**
 * For a button whose action moves another button under the pointer. The second click of a double
 * click would otherwise trigger that one too.
 */
export function ignoreRepeatedClicks(action: () => void): MouseEventHandler {
  return ({ detail: clickCount }) => {
    if (clickCount <= 1) action();
  };
}
