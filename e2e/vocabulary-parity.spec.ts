import Papa from "papaparse";
import { buildSpace } from "../lib/index.js";
import { expect, test } from "./support/fixtures.ts";

const texts = [
  "E.g. the U.S. nation’s user-perceived 3.5% can't co\u00adoperate; ﬁnal ＬＳＡ ½ x_y",
  "Cafe\u0301 café l'homme qu’il Straße İstanbul ΟΔΟΣ Привет мир",
  "आधुनिक मानक हिन्दी مرحبا بالعالم שלום עולם 안녕하세요 세계",
  "今天 是 个 阴天。今天是个阴天，我们在北京学习中文。",
  "東京は日本の首都です。วันนี้อากาศดีมาก",
];

test("Node and Chromium give the same vocabulary", async ({ app, page }) => {
  const { terms } = await buildSpace(texts);
  await app.open("corpus");
  await app.upload(texts.map((text) => ({ text })));
  await expect(app.status).toContainText(`${terms.length} terms`);
  await page.getByRole("radio", { name: "Vocabulary" }).check();
  const csv = await app.captureDownload(() =>
    app.main.getByRole("button", { name: /Save.*CSV/ }).click(),
  );
  const rows = Papa.parse(String(csv), { skipEmptyLines: true }).data;
  expect(rows.map(([word]) => word)).toEqual(expect.arrayContaining([...terms]));
});
