// Starts the machine's Chromium and Firefox without a window, and keeps them off the network.
// puppeteer-core drives both. It is installed into the cache at first need.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import process from "node:process";
import { fileURLToPath, pathToFileURL, URL } from "node:url";

const checkout = fileURLToPath(new URL("../../..", import.meta.url));

/** Loads a package that the lock file in that folder of the checkout pins. */
export function pinnedPackage(folder, name) {
  const script =
    'source_dir=$PWD; source tools/setup/build.sh; source tools/setup/node.sh; use_node; npm_packages "$0"';
  const packages = execFileSync("bash", ["-euc", script, folder], {
    cwd: checkout,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  return import(pathToFileURL(createRequire(join(packages.trim(), "package.json")).resolve(name)));
}

const { default: puppeteer } = await pinnedPackage("tests/serve/browser", "puppeteer-core");

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found)
    throw new Error(
      `The browser tests need one of ${names.join(", ")} on PATH. On Debian: apt install ${names[0]}`,
    );
  return found;
}

const common = { headless: true, defaultViewport: { width: 1280, height: 720 }, timeout: 180_000 };

export function startChromium() {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--force-prefers-reduced-motion",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    // Chromium does not start as root without it.
    ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
  ];
  return puppeteer.launch({
    ...common,
    executablePath: onPath("chromium", "chromium-browser", "google-chrome"),
    args,
  });
}

export function startFirefox() {
  const extraPrefsFirefox = {
    "network.dns.disabled": true,
    // Spare processes, animations and 60 pictures a second would cost the tests much of their time.
    "ui.prefersReducedMotion": 1,
    "layout.frame_rate": 15,
    "browser.newtabpage.enabled": false,
    "dom.ipc.processPrelaunch.enabled": false,
    "browser.newtab.preload": false,
  };
  return puppeteer.launch({
    ...common,
    browser: "firefox",
    executablePath: onPath("firefox-esr", "firefox"),
    extraPrefsFirefox,
  });
}
