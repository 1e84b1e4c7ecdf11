// Stands in for Supabase's auth server. Its statuses, codes and redirects follow `internal/api` of
// github.com/supabase/auth at commit bc32168e, for API version 2024-01-01 and the implicit flow.

import { randomUUID } from "node:crypto";

export type Answer = [status: number, body?: unknown, headers?: Record<string, string>];

const HOUR = 3600;
const SHORTEST_PASSWORD = 6;

export const jwt = (claims: object) =>
  [{ alg: "HS256" }, claims, randomUUID()]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");

const refuse = (status: number, code: string, message = code): Answer => [
  status,
  { code, message },
  { "x-supabase-api-version": "2024-01-01" },
];

const tooShort = (password: string) =>
  password.length < SHORTEST_PASSWORD &&
  refuse(422, "weak_password", `Password should be at least ${SHORTEST_PASSWORD} characters.`);

interface User {
  id: string;
  email: string;
  password: string;
  isConfirmed: boolean;
}

const shown = ({ id, email }: User) => ({ id, email, identities: [{ provider: "email" }] });

export class AuthServer {
  /** The user of each token that is still good. */
  tokens = new Map<string, User>();
  refreshTokens = new Map<string, User>();
  /** The link in each e-mail that was sent. */
  mail: string[] = [];
  /** Supabase's own mailer writes only to the project's team, and none of these users is in it. */
  mailer: "custom" | "supabase" | "broken" | "exhausted" = "custom";
  /** Called before each request. A status that it returns is the whole answer, as a proxy's is. */
  outage: (url: URL) => Promise<number | undefined> | number | undefined = () => undefined;

  #users = new Map<string, User>();
  #links = new Map<string, User>();

  /** `register` makes the user's row in the database. */
  constructor(readonly register: (id: string) => Promise<unknown>) {}

  async addUser(email: string, password = "secret", isConfirmed = true) {
    const user = { id: randomUUID(), email, password, isConfirmed };
    await this.register(user.id);
    this.#users.set(email, user);
    return user;
  }

  async answer(method: string, url: URL, bearer: string, body): Promise<Answer> {
    const status = await this.outage(url);
    if (status) return [status, { message: "Try again later" }];
    const user = this.#users.get(body?.email);
    switch (url.searchParams.get("grant_type") ?? url.pathname.slice("/auth/v1".length)) {
      case "/signup":
        return tooShort(body.password) || this.#signUp(url, user, body);
      case "/recover":
        return (user && (this.#mailFault() ?? this.#send(url, user, "recovery"))) || [200, {}];
      case "/verify":
        return this.#verify(url.searchParams);
      case "/user":
        return this.#user(this.tokens.get(bearer), method === "PUT" ? body.password : undefined);
      case "/logout":
        return [204];
      case "password":
        if (!user || user.password !== body.password) return refuse(400, "invalid_credentials");
        return user.isConfirmed ? [200, this.#session(user)] : refuse(400, "email_not_confirmed");
      case "refresh_token": {
        const owner = this.refreshTokens.get(body.refresh_token);
        this.refreshTokens.delete(body.refresh_token);
        return owner ? [200, this.#session(owner)] : refuse(400, "refresh_token_not_found");
      }
      default:
        return [404];
    }
  }

  #session(user: User) {
    const expires_at = Math.floor(Date.now() / 1000) + HOUR;
    const claims = { sub: user.id, email: user.email, role: "authenticated", exp: expires_at };
    const [access_token, refresh_token] = [jwt(claims), randomUUID()];
    this.tokens.set(access_token, user);
    this.refreshTokens.set(refresh_token, user);
    const tokens = { access_token, refresh_token, token_type: "bearer" };
    return { ...tokens, expires_in: HOUR, expires_at, user: shown(user) };
  }

  #mailFault(): Answer | undefined {
    return {
      custom: undefined,
      supabase: refuse(400, "email_address_not_authorized"),
      broken: refuse(500, "unexpected_failure", "Error sending confirmation email"),
      exhausted: refuse(429, "over_email_send_rate_limit"),
    }[this.mailer];
  }

  #send(url: URL, user: User, type: string): undefined {
    const [token, redirect_to] = [randomUUID(), url.searchParams.get("redirect_to")];
    this.#links.set(token, user);
    const query = new URLSearchParams({ token, type, redirect_to });
    this.mail.push(`${url.origin}/auth/v1/verify?${query}`);
  }

  /** A confirmed address gets no e-mail, and the answer is a made-up user with no identities. */
  async #signUp(url: URL, known: User | undefined, { email, password }): Promise<Answer> {
    if (known?.isConfirmed) return [200, { id: randomUUID(), email, identities: [] }];
    const fault = this.#mailFault();
    if (fault) return fault;
    const user = known ?? (await this.addUser(email, password, false));
    this.#send(url, user, "signup");
    return [200, shown(user)];
  }

  /** A link works once. */
  #verify(query: URLSearchParams): Answer {
    const back = (answer: object): Answer => {
      const fragment = new URLSearchParams({ ...answer, sb: "" });
      return [303, undefined, { location: `${query.get("redirect_to")}#${fragment}` }];
    };
    const user = this.#links.get(query.get("token"));
    this.#links.delete(query.get("token"));
    if (!user) {
      const error_description = "Email link is invalid or has expired";
      return back({ error: "access_denied", error_code: "otp_expired", error_description });
    }
    user.isConfirmed = true;
    const { user: _, ...tokens } = this.#session(user);
    return back({ ...tokens, type: query.get("type") });
  }

  #user(user: User | undefined, password: string | undefined): Answer {
    if (!user) return refuse(403, "bad_jwt");
    if (password === undefined) return [200, shown(user)];
    const fault =
      tooShort(password) || (password === user.password && refuse(422, "same_password"));
    if (fault) return fault;
    user.password = password;
    return [200, shown(user)];
  }
}
