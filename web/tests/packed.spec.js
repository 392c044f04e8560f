// The package as a stranger gets it: packed, and installed away from the checkout.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";
import * as vite from "vite";

import { expect, serving, test } from "./fixtures.js";

const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const examples = (page, language) =>
  [
    ...readFileSync(inCheckout(page), "utf8").matchAll(
      new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"),
    ),
  ].map(([, code]) => code);

let away;
const env = { ...process.env, FORCE_COLOR: "0" };
const run = (program, ...args) => execFileSync(program, args, { cwd: away, env, encoding: "utf8" });

test.beforeAll(() => {
  away = mkdtempSync(join(tmpdir(), "nimfield-"));
  writeFileSync(join(away, "package.json"), '{"type": "module"}');
  const archive = run("npm", "pack", "--silent", "--ignore-scripts", inCheckout("js")).trim();
  run("npm", "install", "--offline", "--no-audit", archive);
});

test.afterAll(() => rmSync(away, { recursive: true }));

test("the manual's examples print what their comments say, and pass the type checker", () => {
  const all = [...examples("README.md", "js"), ...examples("docs/web.md", "js")];
  expect(all.length).toBeGreaterThan(1);
  all.forEach((code, index) => {
    const promised = [...code.matchAll(/^console\.log.* \/\/ (.*)$/gm)].map(
      ([, line]) => `${line}\n`,
    );
    expect(run("node", "--input-type=module", "--eval", code)).toBe(promised.join(""));
    writeFileSync(join(away, `${index}.ts`), code);
  });
  const files = all.map((_, index) => `${index}.ts`);
  run(
    "node",
    inCheckout("node_modules/typescript/bin/tsc"),
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    ...files,
  );
});

test("the manual's page multiplies in a browser, with no bundler", async ({ page }) => {
  writeFileSync(join(away, "index.html"), examples("docs/web.md", "html")[0]);
  await serving(away, async (origin) => {
    await page.goto(origin);
    await expect(page.locator("body")).toHaveText("15");
  });
});

for (const [format, outfile] of [
  ["esm", "bundle.mjs"],
  ["cjs", "bundle.cjs"],
]) {
  test(`esbuild bundles the package for node as ${format}`, () => {
    const contents = 'import { mul } from "nimfield"; console.log(String(mul(6n, 13n)));';
    const stdin = { contents, resolveDir: away };
    buildSync({ stdin, bundle: true, platform: "node", format, outfile: join(away, outfile) });
    expect(run("node", outfile)).toBe("15\n");
  });
}

/** A page that multiplies, and posts the same job to a module worker as soon as it has made it. */
function writeApplication(folder, specifier) {
  const root = join(away, folder);
  const imports = `import { mul } from "${specifier}";`;
  const files = {
    "index.html": '<p></p><p></p><script type="module" src="./main.js"></script>',
    "main.js": `${imports}
      const [here, there] = document.querySelectorAll("p");
      here.textContent = mul(6n, 13n);
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      worker.postMessage([6n, 13n]);
      worker.onmessage = ({ data }) => (there.textContent = data);`,
    "worker.js": `${imports} onmessage = ({ data }) => postMessage(mul(...data));`,
  };
  mkdirSync(root);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  return root;
}

async function expectProducts(page, address) {
  await page.goto(address);
  await expect(page.locator("p")).toHaveText(["15", "15"]);
}

test("a module worker answers a job that was posted at once", async ({ page }) => {
  writeApplication("plain", "../node_modules/nimfield/dist/browser.js");
  await serving(away, (origin) => expectProducts(page, `${origin}/plain/`));
});

test("Vite serves a page and its worker with no settings", async ({ page }) => {
  const root = writeApplication("served", "nimfield");
  const server = await vite.createServer({ root, logLevel: "error" });
  try {
    await server.listen();
    await expectProducts(page, server.resolvedUrls.local[0]);
  } finally {
    await server.close();
  }
});

test("Vite builds a page and its worker with no settings", async ({ page }) => {
  const root = writeApplication("built", "nimfield");
  await vite.build({ root, logLevel: "error" });
  await serving(join(root, "dist"), (origin) => expectProducts(page, origin));
});
