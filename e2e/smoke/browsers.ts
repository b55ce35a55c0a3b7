import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { Builder } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

// Every executable is named, so Selenium Manager never runs and nothing is downloaded.

const FIREFOX_PREFERENCES = {
  // Refuses every connection but those to loopback, which the tests' server is on.
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.safebrowsing.downloads.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

function findExecutable(...names) {
  const directories = [...process.env.PATH.split(delimiter), resolve(".cache/geckodriver/bin")];
  const path = names
    .flatMap((name) => directories.map((directory) => join(directory, name)))
    .find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on PATH. See "Browsers" in docs/install.md.`);
  return path;
}

/** Keeps profiles, caches and downloads in `homeDirectory`. */
function createEnvironment(homeDirectory) {
  return { PATH: process.env.PATH, HOME: homeDirectory, TMPDIR: homeDirectory, LANG: "C.UTF-8" };
}

export async function launchFirefox(homeDirectory) {
  const options = new firefox.Options()
    .setBinary(findExecutable("firefox-esr", "firefox"))
    .addArguments("-headless");
  for (const entry of Object.entries(FIREFOX_PREFERENCES)) options.setPreference(...entry);
  const service = new firefox.ServiceBuilder(findExecutable("geckodriver")).setEnvironment({
    ...createEnvironment(homeDirectory),
    // A release build ignores `services.settings.server` without it.
    MOZ_REMOTE_SETTINGS_DEVTOOLS: "1",
  });
  const driver = firefox.Driver.createSession(options, service.build());
  await driver.getSession();
  return { driver, close: () => driver.quit() };
}

/** An automated session is ephemeral, like a private window, and makes no requests of its own. */
export async function launchWebKit(homeDirectory, environment = {}) {
  const port = await findFreePort("127.0.0.1");
  const server = spawn(
    findExecutable("xvfb-run"),
    [
      "--auto-servernum",
      "--server-args=-screen 0 1600x1200x24",
      findExecutable("WebKitWebDriver"),
      `--port=${port}`,
    ],
    {
      // A process group of its own, so that one signal stops Xvfb, the driver and the browser.
      detached: true,
      stdio: "ignore",
      env: {
        ...createEnvironment(homeDirectory),
        NO_AT_BRIDGE: "1",
        // Without a GPU, compositing is emulated on the CPU and is several times slower.
        WEBKIT_DISABLE_COMPOSITING_MODE: "1",
        ...environment,
      },
    },
  );
  const exit = once(server, "exit");
  async function stopServer() {
    if (server.exitCode === null) process.kill(-server.pid!);
    await exit;
  }
  try {
    const url = `http://127.0.0.1:${port}`;
    await waitForServer(url, 60_000);
    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(url)
      .withCapabilities({ browserName: "MiniBrowser" })
      .build();
    // `quit` would queue behind a command that hangs.
    return { driver, close: stopServer };
  } catch (error) {
    await stopServer();
    throw error;
  }
}
