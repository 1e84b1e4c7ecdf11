// A thin stand-in for Supabase's auth server and PostgREST, over real PostgreSQL (PGlite) with the
// project's schema. It speaks only what supabase-js asks of them here, and leaves who may do what
// to the database.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { PGlite } from "@electric-sql/pglite";
import { type Answer, AuthServer } from "./gateway-auth.ts";

export const SCHEMA = readFileSync(
  new URL("../../../supabase/schema.sql", import.meta.url),
  "utf8",
);
export const KEY = "sb_publishable_test";
/** Takes the owner, the world's id, its name, its date and its data. */
export const INSERT = "insert into worldforge_worlds values ($1, $2, $3, '2026', $4, 'digest', $5)";
const MAX_ROWS = 1000;

/** What a new Supabase project has, its generous default grants included. */
const PROJECT = `
  create role anon; create role authenticated;
  create schema auth;
  create table auth.users (id uuid primary key);
  create function auth.uid() returns uuid language sql stable as
    $$ select (nullif(current_setting('request.jwt.claims', true), '')::jsonb ->> 'sub')::uuid $$;
  grant usage on schema auth, public to anon, authenticated;
  alter default privileges in schema public grant all on tables to anon, authenticated;`;

const name = (word: string) => `"${word.trim().replaceAll('"', '""')}"`;

const OPERATORS = { eq: "=", gt: ">", like: "like" };
/** PostgREST's status for each of PostgreSQL's errors that has its own. */
const STATUSES = { 23505: 409, 42501: 403 };
const TIMED_OUT: Answer = [
  500,
  { code: "57014", message: "canceling statement due to statement timeout" },
];

export class Gateway {
  database = new PGlite();
  auth: AuthServer;
  /** Called before each world is written. It can expire tokens, change rows, or return "drop". */
  beforeUpload: () => unknown;
  /** PGlite has no timeouts, so a statement that moves more text than this is the one that is slow. */
  maxBytesPerStatement: number;
  /** How many worlds have been sent to a browser. */
  downloads: number;
  url = "";

  #server = createServer(async (request, response) => {
    response
      .setHeader("access-control-allow-origin", "*")
      .setHeader("access-control-allow-methods", "*")
      .setHeader("access-control-expose-headers", "x-supabase-api-version")
      .setHeader(
        "access-control-allow-headers",
        request.headers["access-control-request-headers"] ?? "*",
      );
    const { method, headers } = request;
    if (method === "OPTIONS") return response.end();
    const url = new URL(request.url, this.url);
    const body = JSON.parse((await text(request)) || "null");
    const bearer = headers.authorization?.replace("Bearer ", "");
    const isRest = url.pathname.startsWith("/rest/v1/");
    if (isRest && body && (await this.beforeUpload()) === "drop") return response.destroy();
    const [status, answer, more] =
      headers.apikey !== KEY && url.pathname !== "/auth/v1/verify"
        ? [401, { message: "Invalid API key" }]
        : await (isRest
            ? this.#rest(method, url, bearer, body)
            : this.auth.answer(method, url, bearer, body));
    response.writeHead(status, { "content-type": "application/json", ...more });
    response.end(JSON.stringify(answer));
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
    this.auth = new AuthServer((id) =>
      this.database.query("insert into auth.users values ($1)", [id]),
    );
    this.beforeUpload = () => {};
    this.maxBytesPerStatement = Infinity;
    this.downloads = 0;
  }

  async addUser(email: string) {
    return (await this.auth.addUser(email)).id;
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

  async #rest(method: string, { pathname, searchParams }, token: string, row): Promise<Answer> {
    const user = this.auth.tokens.get(token);
    if (token !== KEY && !user) return [401, { code: "PGRST303", message: "JWT expired" }];
    if (row?.data.length > this.maxBytesPerStatement) return TIMED_OUT;
    const { select, order, limit = MAX_ROWS, ...filters } = Object.fromEntries(searchParams);
    const values = [];
    const bound = (value: string) => `$${values.push(value)}`;
    const tests = Object.entries(filters).map(([column, test]) => {
      const [, operator, value] = /^(\w+)\.(.*)$/s.exec(test);
      const operand = operator === "like" ? value.replaceAll("*", "%") : value;
      return `${name(column)} ${OPERATORS[operator]} ${bound(operand)}`;
    });
    const [table, where] = [name(pathname.slice("/rest/v1/".length)), tests.join(" and ")];
    const chosen = select === "*" ? "*" : select?.split(",").map(name);
    const sorted = order ? `order by ${name(order.split(".")[0])}` : "";
    const [columns, cells] = [
      Object.keys(row ?? {}).map(name),
      Object.values(row ?? {}).map(bound),
    ];
    const statement = {
      GET: `select ${chosen} from ${table} where ${where} ${sorted} limit ${Math.min(limit, MAX_ROWS)}`,
      POST: `insert into ${table} (${columns}) values (${cells})`,
      PATCH: `update ${table} set (${columns}) = (${cells}) where ${where} returning ${chosen}`,
      DELETE: `delete from ${table} where ${where}`,
    }[method];
    try {
      const { rows } = await this.as(user?.id ?? null, statement, values);
      const worlds = rows.flatMap(({ data }) => data ?? []);
      if (worlds.join("").length > this.maxBytesPerStatement) return TIMED_OUT;
      this.downloads += worlds.length;
      return { POST: [201], DELETE: [204] }[method] ?? [200, rows];
    } catch ({ code, message }) {
      return [code === "42501" && !user ? 401 : (STATUSES[code] ?? 400), { code, message }];
    }
  }
}
