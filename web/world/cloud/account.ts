// An account in Supabase: its session, its password, and requests made in its name.

import { signal } from "@preact/signals";
import { createClient, type PostgrestSingleResponse } from "@supabase/supabase-js";
import { local, parsed } from "../../ui/storage.ts";
import { say } from "../words.ts";
import { type Recovery, setRecovery } from "./email-link.ts";
import { CloudError, isTemporary } from "./errors.ts";

const SESSION_KEY = "worldforge.account";
const TABLE = "worldforge_worlds";
const TIMEOUT_MS = 120_000;

/** Where an e-mail's link comes back to. */
function appAddress(): string {
  return location.href.replace(/#.*/, "");
}

/** Reads the stored session, because auth-js would first wait for the server to renew the token. */
function storedEmail(): string | undefined {
  const { email }: { email?: unknown } = Object(parsed(local.get(SESSION_KEY)).user);
  return typeof email === "string" ? email : undefined;
}

/**
 * auth-js ends a session whose renewal fails with any status but 500–504 and 520–530. A rate limit,
 * a clash of two renewals (409) or another server error says nothing of the session, so it becomes 503.
 */
async function fetchKeepingSession(
  input: RequestInfo | URL,
  init?: RequestInit,
): Promise<Response> {
  const response = await fetch(input, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const isRenewal = String(input).endsWith("/token?grant_type=refresh_token");
  const isTemporaryFailure = isRenewal && (isTemporary(response.status) || response.status === 409);
  return isTemporaryFailure ? new Response(null, { status: 503 }) : response;
}

export class Account {
  /** The address of the user who is signed in on this browser. */
  readonly email = signal(storedEmail());
  readonly #client;
  /** The link whose tokens have become the session. Its refresh token works only once. */
  #redeemed: Recovery | undefined;

  constructor(url: string, key: string) {
    const storage = {
      getItem: local.get,
      setItem: (key: string, value: string) => this.#store(key, value),
      removeItem: (key: string) => this.#store(key, null),
    };
    this.#client = createClient(url, key, {
      auth: {
        storage,
        storageKey: SESSION_KEY,
        detectSessionInUrl: false,
        autoRefreshToken: false,
      },
      global: { fetch: fetchKeepingSession },
    });
    addEventListener("storage", () => {
      this.email.value = storedEmail();
    });
  }

  get worlds() {
    return this.#client.from(TABLE);
  }

  /** Returns false if the address must be confirmed before signing in. */
  async signUp(email: string, password: string): Promise<boolean> {
    const options = { emailRedirectTo: appAddress() };
    const { data, error } = await this.#client.auth.signUp({ email, password, options });
    if (error) throw new CloudError(error, "cloudCannotMail");
    // For an address that is confirmed already, the server sends nothing and makes up a user.
    if (data.user?.identities?.length === 0) throw new Error(say("cloudAccountExists"));
    return data.session !== null;
  }

  async signIn(email: string, password: string): Promise<void> {
    const { error } = await this.#client.auth.signInWithPassword({ email, password });
    if (error) throw new CloudError(error);
  }

  /** Signs out on this browser only, even when the server cannot be reached. */
  async signOut(): Promise<void> {
    await this.#client.auth.signOut({ scope: "local" });
    this.#store(SESSION_KEY, null);
  }

  /** The server does not say whether the address has an account. */
  async sendRecoveryLink(email: string): Promise<void> {
    const options = { redirectTo: appAddress() };
    const { error } = await this.#client.auth.resetPasswordForEmail(email, options);
    if (error) throw new CloudError(error, "cloudCannotMail");
  }

  /** Signs in by the link, and sets the password. The link is kept while another try may work. */
  async recover(link: Recovery, password: string): Promise<void> {
    if (this.#redeemed !== link) {
      const { error } = await this.#client.auth.setSession(link);
      if (error && isTemporary(error.status)) throw new CloudError(error);
      if (error) {
        setRecovery(null);
        throw new Error(say("linkFailed"));
      }
      this.#redeemed = link;
    }
    const { error } = await this.#client.auth.updateUser({ password });
    // A user who typed the old password already has the password that they asked for.
    if (error && error.code !== "same_password") throw new CloudError(error);
    setRecovery(null);
  }

  async owner(): Promise<string> {
    const { data, error } = await this.#client.auth.getSession();
    if (error && isTemporary(error.status)) throw new CloudError(error);
    if (!data.session) throw new Error(say("cloudExpired"));
    return data.session.user.id;
  }

  /** Sends a request. If the server finds the token expired, renews it and tries once more. */
  async request<Data>(make: () => PromiseLike<PostgrestSingleResponse<Data>>): Promise<Data> {
    let response = await make();
    if (response.status === 401) {
      const { error } = await this.#client.auth.refreshSession();
      if (error && isTemporary(error.status)) throw new CloudError(error);
      // Retry even if the renewal failed, since another tab may have renewed the token.
      response = await make();
    }
    if (response.status === 401) {
      await this.signOut();
      throw new Error(say("cloudExpired"));
    }
    if (response.error) throw new CloudError({ ...response.error, status: response.status });
    return response.data;
  }

  #store(key: string, value: string | null): void {
    local.set(key, value);
    this.email.value = storedEmail();
  }
}
