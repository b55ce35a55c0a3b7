import { Component, type ComponentType, type ReactNode } from "react";
import { createLazyComponent } from "../ui/lazy-component.tsx";
import { Notice } from "../ui/view.tsx";

/** Contains a rendering error, so that the rest of the page and its state survive. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Notice isAlert actions={{ "Try again": () => this.setState({ error: undefined }) }}>
        <p>This could not be drawn. {this.state.error.message}</p>
      </Notice>
    );
  }
}

/** Returns a lazily loaded component inside its own `ErrorBoundary`. */
export function createGuardedComponent<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  const Content = createLazyComponent(load);
  return (props) => (
    <ErrorBoundary>
      <Content {...props} />
    </ErrorBoundary>
  );
}
