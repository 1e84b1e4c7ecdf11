// An account's journeys through the cloud panel. cloud.test.ts has the uploads' and merges' rules.

import { test as base, expect } from "./app.ts";
import { Gateway, INSERT, KEY } from "./gateway.ts";
import { OLD_WORLD } from "./worlds.ts";

const test = base.extend({
  running: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here
    async ({}, use) => {
      const gateway = new Gateway();
      await gateway.start();
      await use(gateway);
      await gateway.close();
    },
    { scope: "worker" },
  ],
  gateway: async ({ running, host, expectedErrors }, use) => {
    await running.reset();
    host.configure({ supabaseUrl: running.url, supabaseKey: KEY });
    expectedErrors.push(/Failed to load resource|Failed to fetch/);
    await use(running);
  },
});

const ME = "me@example.invalid";

async function signIn(app, password = "secret", button = "Sign in") {
  await app.page.getByLabel("E-mail").fill(ME);
  await app.page.getByLabel("Password").fill(password);
  await app.press(button);
}

test("sign up, confirm, upload, delete locally, merge back, delete the copies, sign out", async ({
  app,
  page,
  gateway,
}) => {
  const stranger = await gateway.addUser("other@example.invalid");
  await gateway.as(stranger, INSERT, [stranger, "theirs", "Theirs", "2026", OLD_WORLD]);
  await app.start();
  await app.settings("Data & backup");
  await expect(page.getByRole("region", { name: "Cloud copy" })).toContainText(
    "Deleting a world here leaves its remote copy",
  );
  await signIn(app, "secret", "Create an account");
  await expect(app.status).toContainText("Follow the link");
  await signIn(app);
  await expect(app.alert).toContainText("not confirmed yet");
  await page.goto(gateway.auth.mail[0]);
  await expect(app.status).toContainText("Your address is confirmed");
  expect(page.url()).not.toContain("access_token");
  await signIn(app, "wrong");
  await expect(app.alert).toContainText("password is wrong");
  await signIn(app);
  await expect(app.status).toContainText("Signed in");
  expect(await gateway.rows()).toHaveLength(1);

  const original = (await app.stored()).worlds;
  await app.press("Upload");
  await expect(app.status).toHaveText("Worlds uploaded: 1. Already there: 0.");
  await app.visit("Library");
  await app.press(/^Delete: /);
  await app.press("Delete for good");
  await expect(app.status).toContainText("Deleted");
  await page.goto("world/#/settings/data");
  await page.reload();
  await app.press("Merge from the account");
  await expect(app.status).toHaveText("Worlds added: 1. Already here: 0.");
  expect((await app.stored()).worlds).toEqual(original);

  await app.press("Delete the remote copies");
  await app.button("Delete", app.dialog).click();
  await expect(app.status).toContainText("remote copies are deleted");
  expect((await gateway.rows()).map(({ name }) => name)).toEqual(["Theirs"]);
  await app.press("Sign out");
  await expect(app.button("Sign in")).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("access_token");
});

test("a forgotten password is reset by a link that outlasts Player view and a reload", async ({
  app,
  page,
  gateway,
}) => {
  await gateway.addUser(ME);
  await app.start();
  await app.settings("Data & backup");
  await page.getByLabel("E-mail").fill(ME);
  await app.press("Forgot the password?");
  await expect(app.status).toContainText("a link to choose a new password");
  await app.visit("Dashboard");
  await app.press("Player view");
  await expect(app.button("Leave player view")).toBeVisible();

  await page.goto(gateway.auth.mail[0]);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Vale das Garças");
  await expect(page.getByRole("region", { name: "Cloud copy" })).toBeHidden();
  expect(page.url()).not.toContain("token");
  await app.leavePlayers();
  await expect(page.getByLabel("New password")).toBeFocused();
  await page.reload();
  await expect(page.getByLabel("E-mail")).toHaveValue(ME);
  const choose = async (password: string) => {
    await page.getByLabel("New password").fill(password);
    await app.press("Save the password");
  };
  await choose("short");
  await expect(app.alert).toContainText("at least 6 characters");
  await choose("a longer one");
  await expect(app.status).toHaveText(`The password is saved. Signed in as ${ME}.`);
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain("token");
  await app.press("Sign out");
  await expect(app.status).toContainText("Signed out");

  await page.goto(gateway.auth.mail[0]);
  await expect(app.alert).toContainText("used up or has expired");
  await signIn(app);
  await expect(app.alert).toContainText("password is wrong");
  await signIn(app, "a longer one");
  await expect(app.status).toContainText("Signed in");
});

test("a secret key is refused, and nothing is sent with it", async ({
  app,
  page,
  host,
  gateway,
}) => {
  const asked = [];
  page.on(
    "request",
    (request) => request.url().startsWith(gateway.url) && asked.push(request.url()),
  );
  host.configure({ supabaseUrl: gateway.url, supabaseKey: "sb_secret_abc" });
  await page.goto("world/#/settings/data");
  await expect(app.alert).toContainText("revoke that key now");
  await expect(page.getByLabel("Password")).toBeHidden();
  host.configure({ supabaseUrl: gateway.url, supabaseKey: KEY });
  await page.reload();
  await expect(page.getByLabel("Password")).toBeVisible();
  expect(asked).toEqual([]);
});
