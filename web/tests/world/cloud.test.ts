// The cloud copy: its schema on PostgreSQL, and the real client through a test gateway.

import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { Device } from "./device.ts";
import { Gateway, INSERT, KEY, SCHEMA } from "./gateway.ts";
import { backupOf } from "./worlds.ts";

const ME = "me@example.invalid";
const gateway = new Gateway();

beforeAll(() => gateway.start(), 60_000);
beforeEach(() => gateway.reset());
afterAll(() => gateway.close());

/** The smallest world that has a map, so that many of them open quickly. */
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

/** Gives the device that was opened last the cloud panel's buttons. */
async function withAccount(device: Device) {
  const { Account } = await import("../../world/cloud/account.ts");
  const actions = await import("../../world/cloud/actions.tsx");
  const account = new Account(gateway.url, KEY);
  return Object.assign(device, {
    signUp: (password: string) => device.run(() => account.signUp(ME, password)),
    signIn: () => device.run(() => account.signIn(ME, "secret")),
    signOut: () => device.run(() => actions.signOut(account)),
    upload: () => device.run(() => actions.upload(account)),
    merge: (...answers: string[]) => device.run(() => actions.merge(account), ...answers),
  });
}

/** A new user who is signed in, with a tiny world of each name in the library. */
async function signedIn(names: string[]) {
  const user = await gateway.addUser(ME);
  const device = await withAccount(await Device.open());
  await device.import("all.json", backupOf(...names.map((id) => ({ id, data: tiny(id) }))));
  expect(device.status).toContain("restored");
  await device.signIn();
  expect(device.alert).toBeNull();
  return { device, user };
}

test("one account can neither read nor change another's rows", async () => {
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

test("a sign-up that sends no e-mail says why", async () => {
  const device = await withAccount(await Device.open());
  for (const [mailer, cause] of [
    ["supabase", "must set up custom SMTP"],
    ["broken", "could not send the e-mail"],
    ["exhausted", "Too many e-mails"],
  ] as const) {
    gateway.auth.mailer = mailer;
    await device.signUp("secret");
    expect(device.alert).toContain(cause);
  }
  gateway.auth.mailer = "custom";
  await gateway.addUser(ME);
  await device.signUp("another");
  expect(device.alert).toContain("already has an account");
  expect(gateway.auth.mail).toEqual([]);
});

test("a server that is down or busy is named as such, and signs nobody out", async () => {
  const { device } = await signedIn(["a"]);
  // auth-js retries a renewal for 30 seconds and remembers its failure for 60, by `Date`.
  const wait = (minutes: number) => vi.setSystemTime(Date.now() + minutes * 60_000);
  gateway.auth.tokens.clear();
  // First only the server finds the token expired. After two hours the client knows it too.
  for (const [status, minutes] of [
    [503, 0],
    [503, 120],
    [429, 2],
  ]) {
    wait(minutes);
    gateway.auth.outage = () => {
      wait(1);
      return status;
    };
    await device.upload();
    expect(device.alert).toContain("busy or down");
  }
  gateway.auth.outage = () => undefined;
  vi.useRealTimers();
  const reloaded = await withAccount(await Device.open(device.storage));
  await reloaded.upload();
  expect(reloaded.status).toBe("Worlds uploaded: 1. Already there: 0.");

  await reloaded.signOut();
  expect(reloaded.status).toContain("Signed out");
  gateway.auth.outage = () => 522;
  await reloaded.signIn();
  expect(reloaded.alert).toContain("busy or down");
});

test("a lost connection or an expired token in mid-upload loses nothing, and the upload resumes", async () => {
  const { device } = await signedIn(["a", "b", "c", "d"]);
  const before = await device.stored();
  const from = (nth: number, fault) => {
    gateway.beforeUpload = () => (--nth <= 0 ? fault(nth) : undefined);
  };
  from(2, () => "drop");
  await device.upload();
  expect(device.alert).toMatch(/stopped with 1 of 4 worlds.*cannot be reached/);

  from(2, () => [gateway.auth.tokens.clear(), gateway.auth.refreshTokens.clear()]);
  await device.upload();
  expect(device.alert).toMatch(/stopped with 2 of 4 worlds.*session has expired/);
  expect(await gateway.rows()).toHaveLength(2);

  await device.signIn();
  // This time the token can be renewed, so the user sees nothing of it.
  from(2, (left) => left === 0 && gateway.auth.tokens.clear());
  await device.upload();
  expect(device.status).toBe("Worlds uploaded: 2. Already there: 2.");
  expect((await gateway.rows()).map(({ data }) => data)).toEqual(
    before.worlds.map(({ text }) => text),
  );
  expect(await device.stored()).toEqual(before);
});

test("two devices hand a world to and fro, and neither overwrites the other's play", async () => {
  const inAccount = async () =>
    (await gateway.rows()).map(({ data }) => JSON.parse(data).turno_atual);
  await gateway.addUser(ME);
  const laptop = await withAccount(await Device.with());
  await laptop.signIn();
  await laptop.upload();
  expect(laptop.status).toBe("Worlds uploaded: 1. Already there: 0.");
  const tablet = await withAccount(await Device.open());
  await tablet.signIn();
  await tablet.merge();
  expect(tablet.status).toBe("Worlds added: 1. Already here: 0.");
  await tablet.openWorld();
  await tablet.play(4);
  await tablet.upload();
  expect(tablet.status).toBe("Worlds uploaded: 1. Already there: 0.");

  await laptop.upload();
  expect(laptop.alert).toContain("newer copy of Vale das Garças");
  // The world arrives while players have the screen, so the offer waits for Player view to end.
  await laptop.session.setPlayerView(true);
  const watchPlayerView = vi.spyOn(laptop.route.forPlayers, "subscribe");
  const merging = laptop.merge("Update");
  await vi.waitFor(() => expect(watchPlayerView).toHaveBeenCalled(), 30_000);
  expect([laptop.dialogs, await laptop.turns()]).toEqual([[], [3]]);
  await laptop.session.setPlayerView(false);
  await merging;
  expect(laptop.status).toBe("Worlds updated: 1. Worlds added: 0. Already here: 0.");
  expect(await laptop.turns()).toEqual([4]);

  // Both play on. The tablet's upload lands between the laptop's listing and its write.
  await tablet.play(5, 6);
  await laptop.play(5);
  gateway.beforeUpload = async () => {
    gateway.beforeUpload = () => {};
    await tablet.upload();
  };
  await laptop.upload();
  expect(laptop.alert).toMatch(/uploaded: 0.*newer copy/);
  expect(await inAccount()).toEqual([6]);
  await laptop.upload();
  expect(laptop.alert).toMatch(/uploaded: 1.*keeps both versions/);
  expect(await inAccount()).toEqual([6, 5]);
  await laptop.merge();
  expect(laptop.status).toBe("Worlds added: 1. Already here: 1.");
  expect(await laptop.turns()).toEqual([5, 6]);

  // Each version then follows its own row, though the ids differ.
  await laptop.play(6, 7);
  await laptop.upload();
  expect(laptop.status).toBe("Worlds uploaded: 1. Already there: 1.");
  expect(await inAccount()).toEqual([6, 7]);
});

test("a merge fetches one world a statement and only what it lacks, and names what cannot come", async () => {
  const { device, user } = await signedIn(["own"]);
  await device.upload();
  expect(device.status).toContain("uploaded: 1");
  // These rows are as the first release wrote them, with one digest and no history.
  const add = (id: string, data: string) => gateway.as(user, INSERT, [user, id, id, "2026", data]);
  for (const id of ["a", "b", "c"]) await add(id, JSON.stringify(tiny(id)));
  await add("huge", JSON.stringify(tiny("huge".repeat(1000))));
  await add("torn", "{");
  gateway.maxBytesPerStatement = 1.5 * JSON.stringify(tiny("a")).length;
  await device.merge();
  expect(device.alert).toMatch(
    /added: 3. Already here: 1.*could not be read.*torn.*too large.*huge/,
  );
  expect(gateway.downloads).toBe(4);
  expect(await device.names()).toEqual(["a", "b", "c", "own"]);
});

test("more than 1,000 remote rows are all known to a merge and to an upload", async () => {
  const { device } = await signedIn(["own 0", "own 1"]);
  await device.upload();
  expect(device.status).toContain("uploaded: 2");
  // The first 1,000 are a state that the library has, so only those past the first page are fetched.
  await gateway.database.exec(`
    insert into worldforge_worlds select owner_id, 'own 0~' || n, name, created_at, updated_at, digest, data
    from worldforge_worlds, generate_series(1, 1000) n where world_id = 'own 0';
    insert into worldforge_worlds select owner_id, 'past ' || n, 'past ' || n, created_at, updated_at, n::text, replace(data, 'own 0', 'past ' || n)
    from worldforge_worlds, generate_series(1, 50) n where world_id = 'own 0'`);
  await device.upload();
  expect(device.status).toBe("Worlds uploaded: 0. Already there: 2.");
  await device.merge();
  expect(device.status).toBe("Worlds added: 50. Already here: 1,002.");
});
