import type { ReactElement, ReactNode } from "react";

interface CardProps {
  /** The heading, which is also the region's accessible name. */
  title: string;
  subtitle?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A titled region for content that is not a figure, such as a table or a text. */
export function Card({ title, subtitle, className = "", children }: CardProps): ReactElement {
  return (
    <section className={`card card-stack ${className}`} aria-label={title}>
      <h2>
        {title}
        {subtitle && <span className="muted"> · {subtitle}</span>}
      </h2>
      {children}
    </section>
  );
}
