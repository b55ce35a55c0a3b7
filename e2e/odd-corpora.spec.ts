import { expect, test } from "./support/fixtures.ts";

const corpora = {
  "two documents": { texts: ["cat dog", "dog fish"] },
  "one term": { texts: ["cat", "cat cat", "the"] },
  "rank 1": { texts: ["cat dog", "cat dog", ""] },
  "no shared word": { texts: ["aa bb", "cc dd", "ee ff", "gg hh"] },
  "markup and other scripts": {
    texts: ["<b>x</b> constructor 東京", "__proto__ C++ (a 東京", "مرحبا constructor toString"],
  },
  "k = 1, without that dimension": {
    texts: ["cats chase mice", "dogs chase cats", "mice eat cheese"],
    k: 1,
    remedy: "Leave out dimension 1",
  },
};

for (const [name, { texts, k, remedy: lengthCorrection }] of Object.entries<{
  texts: string[];
  k?: number;
  remedy?: string;
}>(corpora)) {
  test(`on a phone, every view has no invalid number and no overflow: ${name}`, async ({
    app,
    page,
  }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await app.open();
    await app.upload(texts.map((text, index) => ({ id: `<i>${index}</i>`, text })));
    if (k) await app.setK(k);
    if (lengthCorrection) await app.changeSetting("Length correction", lengthCorrection);

    for (const title of await page.getByRole("navigation").getByRole("link").allTextContents()) {
      await app.goTo(title);
      const mathematics = app.main.getByText("The mathematics", { exact: true });
      if (await mathematics.isVisible()) await mathematics.click();
      await app.waitUntilIdle();
      expect
        .soft(await app.main.innerHTML(), title)
        .not.toMatch(/.{0,60}(NaN|Infinity|undefined|could not be drawn)/);
      expect
        .soft(await page.evaluate(() => document.documentElement.scrollWidth), title)
        .toBeLessThanOrEqual(390);
    }
  });
}
