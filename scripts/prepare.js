// npm's `prepare` step: builds the package when it is packed, or installed from git or a directory.
// Plain JavaScript, since Node does not strip types from a file under node_modules.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";

const { env } = process;
const isGlobal = env.npm_config_global === "true" || env.npm_config_location === "global";
/** From git, npm first installs in a temporary clone, and then runs this script again to pack it. */
const isFreshClone = env._PACOTE_NO_PREPARE_ !== undefined;
/** True for `npm ci` in a checkout. `npm start` and `npm test` run their own build. */
const installsDependenciesOnly =
  ["ci", "install", "install-test", "install-ci-test"].includes(env.npm_command) &&
  !isGlobal &&
  isCurrentDirectory(env.npm_config_local_prefix);

if (isFreshClone) {
  if (isGlobal) repairGlobalInstall();
} else if (!installsDependenciesOnly) {
  rmSync("lib", { recursive: true, force: true });
  runNpm(".", "run", "build");
}

/**
 * npm passes `--global` to its install in the clone. That leaves the clone without its tools, and
 * replaces the package's directory, dependencies and all, with a link to the clone, which is then deleted.
 */
function repairGlobalInstall() {
  const modules = process.platform === "win32" ? "node_modules" : "lib/node_modules";
  const installed = join(env.npm_config_global_prefix, modules, env.npm_package_name);
  if (isCurrentDirectory(installed)) {
    rmSync(installed);
    mkdirSync(installed);
    const manifests = ["package.json", "package-lock.json"];
    for (const file of manifests) copyFileSync(file, join(installed, file));
    runNpm(installed, "ci", "--omit=dev", "--ignore-scripts");
    for (const file of manifests) rmSync(join(installed, file));
  }
  runNpm(".", "ci", "--include=dev", "--ignore-scripts");
}

function isCurrentDirectory(path) {
  return path !== undefined && existsSync(path) && realpathSync(path) === realpathSync(".");
}

/** Runs npm without the inherited settings that would change its behavior, such as `--global`. */
function runNpm(directory, ...args) {
  const outer = /^npm_config_(global|location|include|omit|json|dry_run)$/i;
  execFileSync(process.execPath, [env.npm_execpath, ...args], {
    cwd: directory,
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !outer.test(name))),
    // Scripts read the tarball's name from the output of `npm pack`.
    stdio: ["ignore", process.stderr, process.stderr],
  });
}
