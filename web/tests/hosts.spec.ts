// The site on a host like itch.io, which refuses the address of a folder.

import { expect, test } from "./workshop.ts";
import { Host } from "./world/host.ts";

test("the pages lead to each other on a host that serves no folder", async ({ page }) => {
  const host = new Host();
  await host.start();
  await page.route(
    ({ pathname }) => pathname.endsWith("/"),
    (route) => route.fulfill({ status: 403 }),
  );
  await page.goto(`${host.url}index.html`);
  await page.getByRole("link", { name: "Open the studio" }).click();
  await page.locator("a.brand").click();
  await expect(page).toHaveURL(`${host.url}index.html`);
  await page.getByRole("link", { name: "Licences" }).click();
  await expect(page).toHaveURL(`${host.url}licences.txt`);
  await page.goBack();
  await page.getByRole("link", { name: "WorldForge" }).click();
  await expect(page).toHaveTitle(/WorldForge/);
  host.close();
});
