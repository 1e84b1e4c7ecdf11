// The cloud copy: its schema on PostgreSQL, and the real client through a test gateway.

import { expect, OLD_WORLD } from "./app.ts";
import { test as base, play, turns } from "./devices.ts";
import { Gateway, KEY, SCHEMA } from "./gateway.ts";
import { jwt } from "./gateway-auth.ts";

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

test("a sign-up that sends no e-mail says why", async ({ app, page, gateway }) => {
  await page.goto("world/#/settings/data");
  for (const [mailer, cause] of [
    ["supabase", "must set up custom SMTP"],
    ["broken", "could not send the e-mail"],
    ["exhausted", "Too many e-mails"],
  ] as const) {
    gateway.auth.mailer = mailer;
    await signIn(app, "secret", "Create an account");
    await expect(app.alert).toContainText(cause);
  }
  gateway.auth.mailer = "custom";
  await gateway.addUser(ME);
  await signIn(app, "another", "Create an account");
  await expect(app.alert).toContainText("already has an account");
  expect(gateway.auth.mail).toEqual([]);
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

test("a server that is down or busy is named as such, and signs nobody out", async ({
  app,
  page,
  gateway,
}) => {
  await enter(app, gateway, ["a"]);
  // auth-js retries a renewal for 30 seconds and remembers its failure for 60, by the page's clock.
  let now = Date.now();
  const wait = (minutes: number) => {
    now += minutes * 60_000;
    return page.clock.setFixedTime(now);
  };
  gateway.auth.tokens.clear();
  // First only the server finds the token expired. After two hours the page knows it too.
  for (const [status, minutes] of [
    [503, 0],
    [503, 120],
    [429, 2],
  ]) {
    await wait(minutes);
    gateway.auth.outage = () => wait(1).then(() => status);
    await app.press("Upload");
    await expect(app.alert).toContainText("busy or down");
    await app.press("Dismiss");
  }
  gateway.auth.outage = () => undefined;
  now = Date.now();
  await wait(0);
  await page.reload();
  await app.press("Upload");
  await expect(app.status).toHaveText("Worlds uploaded: 1. Already there: 0.");

  await app.press("Sign out");
  await expect(app.status).toContainText("Signed out");
  gateway.auth.outage = () => 522;
  await signIn(app);
  await expect(app.alert).toContainText("busy or down");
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

  from(2, () => [gateway.auth.tokens.clear(), gateway.auth.refreshTokens.clear()]);
  await app.press("Upload");
  await expect(app.alert).toContainText(/stopped with 2 of 4 worlds.*session has expired/);
  expect(await gateway.rows()).toHaveLength(2);

  gateway.beforeUpload = () => {};
  await signIn(app);
  // This time the token can be renewed, so the user sees nothing of it.
  from(2, (left) => left === 0 && gateway.auth.tokens.clear());
  await app.press("Upload");
  await expect(app.status).toHaveText("Worlds uploaded: 2. Already there: 2.");
  expect((await gateway.rows()).map(({ data }) => data)).toEqual(
    before.worlds.map(({ text }) => text),
  );
  expect(await app.stored()).toEqual(before);
});

test("two devices hand a world to and fro, and neither overwrites the other's play", async ({
  app,
  other,
  gateway,
}) => {
  const inAccount = async () =>
    (await gateway.rows()).map(({ data }) => JSON.parse(data).turno_atual);
  const sync = async (device, button: string) => {
    await device.settings("Data & backup");
    await device.press(button);
  };
  await gateway.addUser(ME);
  await app.start();
  await app.settings("Data & backup");
  await signIn(app);
  await app.press("Upload");
  await expect(app.status).toHaveText("Worlds uploaded: 1. Already there: 0.");
  await other.page.goto("world/#/settings/data");
  await signIn(other);
  await other.press("Merge from the account");
  await expect(other.status).toHaveText("Worlds added: 1. Already here: 0.");
  await other.page.goto("world/#/");
  await play(other, 4);
  await sync(other, "Upload");
  await expect(other.status).toHaveText("Worlds uploaded: 1. Already there: 0.");

  await app.press("Upload");
  await expect(app.alert).toContainText("newer copy of Vale das Garças");
  // The world arrives after players have been given the screen, so the offer waits.
  const isWorld = (url) => String(url).includes("select=*");
  await app.page.route(
    isWorld,
    async (route) => {
      await app.press("Player view");
      await expect(app.button("Leave player view")).toBeVisible();
      await route.continue();
    },
    { times: 1 },
  );
  const arrived = app.page.waitForResponse((response) => isWorld(response.url()));
  await app.press("Merge from the account");
  await arrived;
  await app.visit("Events");
  await expect(app.dialog).toBeHidden();
  await app.leavePlayers();
  await app.button("Update").click();
  await expect(app.status).toHaveText("Worlds updated: 1. Worlds added: 0. Already here: 0.");
  expect(await turns(app)).toEqual([4]);

  // Both play on. The second device's upload lands between the first one's listing and its write.
  await play(other, 5, 6);
  await play(app, 5);
  await other.settings("Data & backup");
  gateway.beforeUpload = async () => {
    gateway.beforeUpload = () => {};
    await other.press("Upload");
    await expect.poll(inAccount).toEqual([6]);
  };
  await sync(app, "Upload");
  await expect(app.alert).toContainText(/uploaded: 0.*newer copy/);
  await app.press("Upload");
  await expect(app.alert).toContainText(/uploaded: 1.*keeps both versions/);
  expect(await inAccount()).toEqual([6, 5]);
  await app.press("Merge from the account");
  await expect(app.status).toHaveText("Worlds added: 1. Already here: 1.");
  expect(await turns(app)).toEqual([5, 6]);

  // Each version then follows its own row, though the ids differ.
  await play(app, 6, 7);
  await sync(app, "Upload");
  await expect(app.status).toHaveText("Worlds uploaded: 1. Already there: 1.");
  expect(await inAccount()).toEqual([6, 7]);
});

test("a merge fetches one world a statement and only what it lacks, and names what cannot come", async ({
  app,
  gateway,
}) => {
  const me = await enter(app, gateway, ["own"]);
  await app.press("Upload");
  await expect(app.status).toContainText("uploaded: 1");
  // These rows are as the first release wrote them, with one digest and no history.
  const add = (id: string, data: string) => gateway.as(me, INSERT, [me, id, id, "2026", data]);
  for (const id of ["a", "b", "c"]) await add(id, JSON.stringify(tiny(id)));
  await add("huge", JSON.stringify(tiny("huge".repeat(1000))));
  await add("torn", "{");
  gateway.mostInEightSeconds = 1.5 * JSON.stringify(tiny("a")).length;
  await app.press("Merge from the account");
  await expect(app.alert).toContainText(
    /added: 3. Already here: 1.*could not be read.*torn.*too large.*huge/,
  );
  expect(gateway.downloads).toBe(4);
  expect((await app.stored()).worlds.map(({ name }) => name)).toEqual(["a", "b", "c", "own"]);
});

test("more than 1,000 remote rows are all known to a merge and to an upload", async ({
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
  // The first 1,000 are a state that the library has, so only those past the first page are fetched.
  await gateway.database.exec(`
    insert into worldforge_worlds select owner_id, 'own 0~' || n, name, created_at, updated_at, digest, data
    from worldforge_worlds, generate_series(1, 1000) n where world_id = 'own 0';
    insert into worldforge_worlds select owner_id, 'past ' || n, 'past ' || n, created_at, updated_at, n::text, replace(data, 'own 0', 'past ' || n)
    from worldforge_worlds, generate_series(1, 50) n where world_id = 'own 0'`);
  await app.press("Upload");
  await expect(app.status).toHaveText("Worlds uploaded: 0. Already there: 2.");
  await app.press("Merge from the account");
  await expect(app.status).toHaveText("Worlds added: 50. Already here: 1,002.");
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
