// A thin stand-in for Supabase's auth server and PostgREST, over real PostgreSQL (PGlite) with the
// project's schema. It speaks only what supabase-js asks of them here, and leaves who may do what
// to the database.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { PGlite } from "@electric-sql/pglite";

export const SCHEMA = readFileSync(
  new URL("../../../supabase/schema.sql", import.meta.url),
  "utf8",
);
export const KEY = "sb_publishable_test";
const MOST_ROWS = 1000;

/** What a new Supabase project has, its generous default grants included. */
const PROJECT = `
  create role anon; create role authenticated;
  create schema auth;
  create table auth.users (id uuid primary key, email text unique, password text, confirmed boolean default false);
  create function auth.uid() returns uuid language sql stable as
    $$ select (nullif(current_setting('request.jwt.claims', true), '')::jsonb ->> 'sub')::uuid $$;
  grant usage on schema auth, public to anon, authenticated;
  alter default privileges in schema public grant all on tables to anon, authenticated;`;

const name = (word: string) => `"${word.trim().replaceAll('"', '""')}"`;

export const jwt = (claims: object) =>
  [{ alg: "HS256" }, claims, randomUUID()]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");

export class Gateway {
  database = new PGlite();
  /** The user of each token that is still good. */
  tokens = new Map();
  refreshTokens = new Map();
  /** Called before each world is written. It can expire tokens, or return "drop". */
  beforeUpload = () => {};
  confirmations = [];
  url = "";

  #server = createServer(async (request, response) => {
    response
      .setHeader("access-control-allow-origin", "*")
      .setHeader("access-control-allow-methods", "*");
    response.setHeader(
      "access-control-allow-headers",
      request.headers["access-control-request-headers"] ?? "*",
    );
    if (request.method === "OPTIONS") return response.end();
    const [url, body] = [
      new URL(request.url, this.url),
      JSON.parse((await text(request)) || "null"),
    ];
    const isRest = url.pathname.startsWith("/rest/v1/");
    if (isRest && request.method === "POST" && this.beforeUpload() === "drop")
      return response.destroy();
    const [status, answer] =
      request.headers.apikey !== KEY
        ? [401, { message: "Invalid API key" }]
        : await (isRest ? this.#rest(request, url, body) : this.#auth(url, body));
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(answer));
  });

  async start() {
    await this.database.exec(PROJECT + SCHEMA);
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
  }

  async close() {
    this.#server.closeAllConnections();
    this.#server.close();
    await this.database.close();
  }

  async reset() {
    await this.database.exec("delete from auth.users");
    this.beforeUpload = () => {};
    this.confirmations = [];
  }

  async addUser(email: string, password = "secret", confirmed = true) {
    const id = randomUUID();
    await this.database.query("insert into auth.users values ($1, $2, $3, $4)", [
      id,
      email,
      password,
      confirmed,
    ]);
    return id;
  }

  /** Runs a statement as PostgREST would: under the user's role and claims, or as `anon`. */
  as(user: string | null, statement: string, values = []) {
    return this.database.transaction(async (tx) => {
      await tx.query("select set_config('request.jwt.claims', $1, true)", [
        JSON.stringify({ sub: user }),
      ]);
      await tx.exec(`set local role ${user ? "authenticated" : "anon"}`);
      return tx.query(statement, values);
    });
  }

  async rows() {
    return (await this.database.query("select * from worldforge_worlds order by world_id")).rows;
  }

  #session({ id, email }) {
    const [access_token, refresh_token] = [jwt({ sub: id, role: "authenticated" }), randomUUID()];
    this.tokens.set(access_token, id);
    this.refreshTokens.set(refresh_token, { id, email });
    return [
      200,
      { access_token, refresh_token, token_type: "bearer", expires_in: 3600, user: { id, email } },
    ];
  }

  async #auth({ pathname, searchParams }, body) {
    const refuse = (error_code: string) => [400, { code: 400, error_code, msg: error_code }];
    if (pathname === "/auth/v1/logout") return [204];
    if (pathname === "/auth/v1/signup") {
      const id = await this.addUser(body.email, body.password, false);
      this.confirmations.push(async () => {
        await this.database.query("update auth.users set confirmed = true where id = $1", [id]);
        return `${searchParams.get("redirect_to")}#access_token=${jwt({ sub: id })}&type=signup`;
      });
      return [200, { id, email: body.email }];
    }
    if (searchParams.get("grant_type") === "refresh_token") {
      const user = this.refreshTokens.get(body.refresh_token);
      return user ? this.#session(user) : refuse("refresh_token_not_found");
    }
    const [user] = (
      await this.database.query("select * from auth.users where email = $1 and password = $2", [
        body.email,
        body.password,
      ])
    ).rows;
    if (!user) return refuse("invalid_credentials");
    return user.confirmed ? this.#session(user) : refuse("email_not_confirmed");
  }

  async #rest({ method, headers }, { pathname, searchParams }, row) {
    const token = headers.authorization.replace("Bearer ", "");
    if (token !== KEY && !this.tokens.has(token))
      return [401, { code: "PGRST303", message: "JWT expired" }];
    const {
      select = "*",
      order,
      limit = MOST_ROWS,
      on_conflict,
      ...filters
    } = Object.fromEntries(searchParams);
    const [table, names] = [
      name(pathname.slice("/rest/v1/".length)),
      (list: string) => list.split(",").map(name).join(),
    ];
    const tests = Object.entries(filters).map(
      ([column, test], index) =>
        `${name(column)} ${{ eq: "=", gt: ">" }[test.slice(0, 2)]} $${index + 1}`,
    );
    const where = ["true", ...tests].join(" and ");
    const statements = {
      GET: () =>
        `select ${select === "*" ? "*" : names(select)} from ${table} where ${where} order by ${name(order.split(".")[0])} limit ${Math.min(limit, MOST_ROWS)}`,
      DELETE: () => `delete from ${table} where ${where}`,
      POST: () => {
        const columns = Object.keys(row).map(name);
        const updates = columns.map((column) => `${column} = excluded.${column}`);
        return `insert into ${table} (${columns}) values (${columns.map((_, index) => `$${index + 1}`)}) on conflict (${names(on_conflict)}) do update set ${updates}`;
      },
    };
    try {
      const values = row ? Object.values(row) : Object.values(filters).map((test) => test.slice(3));
      const { rows } = await this.as(this.tokens.get(token) ?? null, statements[method](), values);
      return { GET: [200, rows], POST: [201], DELETE: [204] }[method];
    } catch ({ code, message }) {
      return [code !== "42501" ? 400 : token === KEY ? 401 : 403, { code, message }];
    }
  }
}
