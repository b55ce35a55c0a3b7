import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { resolveSettings } from "../../engine/settings.ts";
import { decodeLink, encodeLink } from "./link.ts";

const linkContent = {
  work: {
    title: "Café <b>",
    recipe: {
      source: { kind: "files", filesId: "", options: {} },
      edits: { texts: [], excluded: [] },
      settings: resolveSettings({ k: 2, extraStopWords: ["naïve"] }),
    },
    selection: [{ kind: "term", id: "語" }],
    options: { "map.seed": 7, "map.name": "7" },
    inputs: { "search.query": { words: ["a & b", null] } },
  },
  documents: [
    { id: "1", text: "😀 #?&=", metadata: { year: 1990 }, source: "1", position: 0 },
    { id: "2", text: "", metadata: {}, source: "s", position: 3, termCounts: [["C++", 0.5]] },
  ],
};
const code = await encodeLink(linkContent);

test("a link gives back all that went into it, and needs no escaping", async () => {
  expect(code).toMatch(/^\d+\.[\w-]+$/);
  expect(await decodeLink(code)).toEqual(linkContent);
});

test("punctuation that a chat program took into the link does no harm", async () => {
  expect(await decodeLink(`${code}).`)).toEqual(linkContent);
});

test("a link that is truncated or altered anywhere is reported as damaged", async () => {
  for (let index = 2; index < code.length - 1; index += 5) {
    const changed =
      code.slice(0, index) + (code[index] === "A" ? "B" : "A") + code.slice(index + 1);
    await expect(decodeLink(code.slice(0, index))).rejects.toThrow(/damaged/);
    await expect(decodeLink(changed)).rejects.toThrow(/damaged/);
  }
});

test("a link that is whole but holds something else names the cause", async () => {
  const createLink = (content) => `1.${deflateSync(JSON.stringify(content)).toString("base64url")}`;
  await expect(decodeLink(createLink({ work: linkContent.work }))).rejects.toThrow(
    "documents are missing",
  );
  await expect(decodeLink(createLink({ work: {} }))).rejects.toThrow("“title”");
  await expect(decodeLink(`1.${"A".repeat(9000)}`)).rejects.toThrow("over 8000 characters");
  await expect(decodeLink("99.AAAA")).rejects.toThrow("newer");
});
