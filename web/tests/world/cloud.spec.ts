// The cloud copy: its schema on PostgreSQL, and the real client through a test gateway.

import { test as base, expect, OLD_WORLD } from "./app.ts";
import { Gateway, jwt, KEY, SCHEMA } from "./gateway.ts";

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
const INSERT = "insert into worldforge_worlds values ($1, $2, $3, '2026', $4, 'digest', $5)";

/** The least that is a world with a map, so that a thousand of them open quickly. */
function tiny(nome: string) {
  const flat = [Array(256).fill(0).join(" ")];
  const layers = Object.fromEntries(
    ["altitude", "temperatura", "chuva", "bioma", "provincia"].map((layer) => [layer, flat]),
  );
  return {
    metadata: { nome, seed: 1 },
    reinos: [],
    cidades: [],
    mapa: { colunas: 16, linhas: 16, km_por_celula: 6, ...layers },
  };
}

async function signIn(app, password = "secret", button = "Sign in") {
  await app.page.getByLabel("E-mail").fill(ME);
  await app.page.getByLabel("Password").fill(password);
  await app.press(button);
}

async function enter(app, gateway, names: string[]) {
  const user = await gateway.addUser(ME);
  await app.page.goto("world/#/settings/data");
  if (names.length > 0) {
    await app.import(
      "all.json",
      JSON.stringify({ worlds: names.map((id) => ({ id, data: tiny(id) })) }),
    );
    await expect(app.status).toContainText("restored");
    await app.settings("Data & backup");
  }
  await signIn(app);
  await expect(app.status).toContainText("Signed in");
  return user;
}

test("one account can neither read nor change another's rows", async ({ gateway }) => {
  const [me, other] = [await gateway.addUser(ME), await gateway.addUser("other@example.invalid")];
  const row = (owner: string, data: string) => [owner, "w", "name", "2026", data];
  await gateway.as(me, INSERT, row(me, "mine"));
  await gateway.database.exec(SCHEMA);

  expect((await gateway.as(other, "select * from worldforge_worlds")).rows).toEqual([]);
  for (const statement of [
    "update worldforge_worlds set data = 'theirs'",
    "delete from worldforge_worlds",
  ]) {
    expect((await gateway.as(other, statement)).affectedRows).toBe(0);
  }
  const upsert = `${INSERT} on conflict (owner_id, world_id) do update set data = excluded.data`;
  await expect(gateway.as(other, upsert, row(me, "theirs"))).rejects.toThrow("row-level security");
  await gateway.as(other, upsert, row(other, "theirs"));
  await expect(
    gateway.as(other, "update worldforge_worlds set owner_id = $1, world_id = 'x'", [me]),
  ).rejects.toThrow("row-level security");
  await expect(gateway.as(other, "truncate worldforge_worlds")).rejects.toThrow(
    "permission denied",
  );
  await expect(gateway.as(null, "select * from worldforge_worlds")).rejects.toThrow(
    "permission denied",
  );
  expect((await gateway.as(me, "select data from worldforge_worlds")).rows).toEqual([
    { data: "mine" },
  ]);
});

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
  await page.goto(await gateway.confirmations[0]());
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

test("a lost connection or an expired token in mid-upload loses nothing, and the upload resumes", async ({
  app,
  gateway,
}) => {
  await enter(app, gateway, ["a", "b", "c", "d"]);
  const before = await app.stored();
  const from = (nth: number, fault) => {
    gateway.beforeUpload = () => (--nth <= 0 ? fault(nth) : undefined);
  };
  from(2, () => "drop");
  await app.press("Upload");
  await expect(app.alert).toContainText(/stopped with 1 of 4 worlds.*cannot be reached/);

  from(2, () => [gateway.tokens.clear(), gateway.refreshTokens.clear()]);
  await app.press("Upload");
  await expect(app.alert).toContainText(/stopped with 2 of 4 worlds.*session has expired/);
  expect(await gateway.rows()).toHaveLength(2);

  await signIn(app);
  // This time the token can be renewed, so the user sees nothing of it.
  from(2, (left) => left === 0 && gateway.tokens.clear());
  await app.press("Upload");
  await expect(app.status).toHaveText("Worlds uploaded: 2. Already there: 2.");
  expect((await gateway.rows()).map(({ data }) => data)).toEqual(
    before.worlds.map(({ text }) => text),
  );
  expect(await app.stored()).toEqual(before);
});

test("a newer copy from another device is not overwritten, and a damaged one is named", async ({
  app,
  gateway,
}) => {
  const me = await enter(app, gateway, ["a"]);
  await gateway.as(me, INSERT, [me, "a", "a", "2999", JSON.stringify(tiny("a, later"))]);
  await gateway.as(me, INSERT, [me, "torn", "Torn", "2026", "{"]);
  await app.press("Upload");
  await expect(app.alert).toContainText("newer copy of a");
  expect((await gateway.rows())[0].data).toContain("a, later");
  await app.press("Merge from the account");
  await expect(app.alert).toContainText(/Worlds added: 1.*could not be read.*Torn/);
  expect((await app.stored()).worlds.map(({ summary }) => summary.name)).toEqual(["a", "a, later"]);
});

test("more than 1,000 remote rows all arrive, and are all known to an upload", async ({
  app,
  gateway,
}) => {
  await enter(
    app,
    gateway,
    Array.from({ length: 2 }, (_, index) => `own ${index}`),
  );
  await app.press("Upload");
  await expect(app.status).toContainText("uploaded: 2");
  // These sort before the library's own, which a single page would then miss.
  await gateway.database.exec(`
    insert into worldforge_worlds select owner_id, 'copy ' || n, 'copy ' || n, created_at, updated_at, n::text, replace(data, 'own 0', 'copy ' || n)
    from worldforge_worlds, generate_series(1, 1050) n where world_id = 'own 0'`);
  await app.press("Upload");
  await expect(app.status).toHaveText("Worlds uploaded: 0. Already there: 2.");
  await app.press("Merge from the account");
  await expect(app.status).toHaveText("Worlds added: 1,050. Already here: 2.", {
    timeout: 120_000,
  });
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
  await page.goto("world/#/settings/data");
  for (const supabaseKey of ["sb_secret_abc", jwt({ role: "service_role" })]) {
    host.configure({ supabaseUrl: gateway.url, supabaseKey });
    await page.reload();
    await expect(app.alert).toContainText("revoke that key now");
    await expect(page.getByLabel("Password")).toBeHidden();
  }
  host.configure({ supabaseUrl: gateway.url, supabaseKey: jwt({ role: "anon" }) });
  await page.reload();
  await expect(page.getByLabel("Password")).toBeVisible();
  expect(asked).toEqual([]);
});
