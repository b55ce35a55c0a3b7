const directives = {
  "default-src": "'self'",
  "script-src": "'self' 'wasm-unsafe-eval'",
  // The solver's threads and the Excel reader's unzipping start from blobs, and inherit this policy.
  "worker-src": "'self' blob:",
  // Formulas and saved figures carry their styles inline.
  "style-src": "'self' 'unsafe-inline'",
  // PNG export renders an SVG blob that embeds canvases and fonts as data URLs.
  "img-src": "'self' blob: data:",
  "font-src": "'self' data:",
  "object-src": "'none'",
  "base-uri": "'none'",
  "form-action": "'none'",
};

/** Allows no other host. It has no `frame-ancestors`, so that any course page can embed a view. */
function formatContentSecurityPolicy(overrides: Record<string, string> = {}): string {
  return Object.entries({ ...directives, ...overrides })
    .map((directive) => directive.join(" "))
    .join("; ");
}

/** For every file of the site, since a worker takes its policy and isolation from its own script. */
export const siteHeaders = {
  // Together these isolate the page, which lets the solver's threads share memory.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  // Without this, a course page that is itself isolated could not embed a view.
  "Cross-Origin-Resource-Policy": "cross-origin",
  "Content-Security-Policy": formatContentSecurityPolicy(),
};

/** Hot reloading needs an inline script. */
export const developmentHeaders = {
  ...siteHeaders,
  "Content-Security-Policy": formatContentSecurityPolicy({
    "script-src": `${directives["script-src"]} 'unsafe-inline'`,
  }),
};
