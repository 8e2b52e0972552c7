import { readdirSync } from "node:fs";
import { EXAMPLES, exampleFile } from "./support/gallery.ts";
import { expect, test } from "./support/test.ts";

for (const id of readdirSync(EXAMPLES)) {
  const { title, shows } = JSON.parse(exampleFile(id, "example.json"));

  test(`the example “${title}” evaluates, and its view shows what it teaches`, async ({ playground, page }) => {
    await playground.open("new");
    await playground.button("Examples").click();
    await page.getByRole("link", { name: title }).click();
    await expect(page).toHaveURL(new RegExp(`#example/${id}$`));
    expect(shows).not.toHaveLength(0);
    for (const text of shows) await expect(page.locator(".view")).toContainText(text);
    await expect(playground.status.getByRole("status")).not.toContainText("error");
  });
}
