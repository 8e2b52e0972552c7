import { linkToBackEnd } from "./support/checkout.ts";
import { expect, test } from "./support/test.ts";

test("a site built with LLVM_SRC offers its back ends, on its own headers", async ({ page, serve, folderOf }) => {
  const tree = folderOf("tree", {
    "llvm/include/llvm/Target/Target.td": "class TreeTarget;",
    "llvm/lib/Target/Toy/Toy.td": 'include "llvm/Target/Target.td"\ninclude "ToyInfo.td"\n',
    "llvm/lib/Target/Toy/ToyInfo.td": "def Toy : TreeTarget;",
  });
  const { site, playground, link } = await linkToBackEnd(page, serve, tree, "Toy");
  await link.click();
  await expect(playground.source).toContainText('include "ToyInfo.td"');
  await playground.button("Edit a copy").click();
  await playground.source.press("ControlOrMeta+End");
  await page.keyboard.type("def Mine { TreeTarget T = Toy; }");

  await playground.open(await playground.share());
  await expect(playground.records).toContainText("Mine");
  await expect(playground.problems).toHaveText("No problems");
  expect(site.requests.filter((path) => path.startsWith("/packs/llvm-"))).toEqual([]);
});
