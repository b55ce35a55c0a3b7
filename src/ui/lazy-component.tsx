import { useEffect, useState, type ComponentType, type ReactElement } from "react";

/**
 * Returns a component that calls `load` on its first render. React's `lazy` is not used, because
 * Suspense throttles loaded content by up to 300 ms.
 */
export function createLazyComponent<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  let cachedModule: { default: ComponentType<Props> } | undefined;
  return function LazyComponent(props: Props): ReactElement | null {
    const [loaded, setLoaded] = useState(cachedModule);
    const [failure, setFailure] = useState<{ error: unknown }>();
    useEffect(() => {
      load().then(
        (module) => setLoaded((cachedModule = module)),
        (error: unknown) => setFailure({ error }),
      );
    }, []);
    if (failure) throw failure.error;
    return loaded ? <loaded.default {...props} /> : null;
  };
}
