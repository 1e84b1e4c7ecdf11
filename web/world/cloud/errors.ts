// Translates the errors of Supabase's auth server and of PostgREST.

import { type Phrase, say } from "../words.ts";

/** A status of 0 means that no answer came. */
export interface Failure {
  status?: number;
  code?: string;
  message: string;
}

export const STATEMENT_TIMEOUT = "57014";
export const UNIQUE_VIOLATION = "23505";

const PHRASES = new Map<string | undefined, Phrase>([
  ["invalid_credentials", "cloudWrongPassword"],
  ["email_not_confirmed", "cloudUnconfirmed"],
  ["user_already_exists", "cloudAccountExists"],
  ["email_address_not_authorized", "cloudNoMailer"],
  ["over_email_send_rate_limit", "cloudTooManyEmails"],
  ["weak_password", "cloudWeakPassword"],
  ["PGRST205", "cloudNoTable"],
]);

/** Whether the same request may well succeed later. */
export function isTemporary(status = 0): boolean {
  return status === 0 || status === 429 || status >= 500;
}

export class CloudError extends Error {
  /** `ifDown` is the message for a 5xx status, whose body auth-js discards. */
  constructor(
    readonly failure: Failure,
    ifDown: Phrase = "cloudDown",
  ) {
    const { status = 400, code, message } = failure;
    const byStatus = () => {
      if (status === 0) return "cloudUnreachable";
      if (status === 429) return "cloudDown";
      return status >= 500 ? ifDown : "cloudRefused";
    };
    super(say(PHRASES.get(code) ?? byStatus(), { cause: message }));
  }
}
