import { Playground } from "./support/playground.ts";
import { siteWithBackEnds } from "./support/site-with-back-ends.ts";
import { expect, test } from "./support/test.ts";

test("a site built with LLVM_SRC offers its back ends, on its own headers", async ({ page, serve, folderOf }) => {
  test.slow();
  const tree = folderOf("tree", {
    "llvm/include/llvm/Target/Target.td": "class TreeTarget;",
    "llvm/lib/Target/Toy/Toy.td": 'include "llvm/Target/Target.td"\ninclude "ToyInfo.td"\n',
    "llvm/lib/Target/Toy/ToyInfo.td": "def Toy : TreeTarget;",
  });
  const dist = siteWithBackEnds(tree);

  const site = await serve(dist);
  const playground = new Playground(page, site.url);
  await playground.open();
  await playground.button("Examples").click();
  await page.getByRole("link", { name: "Toy", exact: true }).click();
  await expect(playground.source).toContainText('include "ToyInfo.td"');
  await playground.button("Edit a copy").click();
  await playground.source.press("ControlOrMeta+End");
  await page.keyboard.type("def Mine { TreeTarget T = Toy; }");

  await playground.open(await playground.share());
  await expect(playground.records).toContainText("Mine");
  await expect(playground.problems).toHaveText("No problems");
  expect(site.requests.filter((path) => path.startsWith("/packs/llvm-"))).toEqual([]);
});
