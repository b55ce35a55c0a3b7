import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

const ENVIRONMENT = ".cache/peers";

/** Returns LSA_PYTHON, or a Python with the peer libraries installed from conda-forge. */
export function findOrInstallPython(): string {
  if (process.env.LSA_PYTHON) return process.env.LSA_PYTHON;
  const python = `${ENVIRONMENT}/bin/python`;
  if (existsSync(python)) return python;
  const packages = ["numpy", "scipy", "scikit-learn", "gensim"];
  try {
    const command = ["create", "-y", "-q", "-p", `./${ENVIRONMENT}`, "-c", "conda-forge"];
    execFileSync("micromamba", [...command, "python", ...packages], { stdio: "inherit" });
  } catch (cause) {
    const message = `Install micromamba, or set LSA_PYTHON to a Python with ${packages.join(", ")}.`;
    throw new Error(message, { cause });
  }
  return python;
}
