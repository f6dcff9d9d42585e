/** Why a server could not be reached, or a request failed. */
export class ServerFailure extends Error {
  /** `login`: the user must log in. `stale`: the server turned the request away unread, and a new connection may do. */
  readonly kind: "login" | "stale" | "other";

  constructor(message: string, kind: ServerFailure["kind"] = "other") {
    super(message);
    this.kind = kind;
  }
}
