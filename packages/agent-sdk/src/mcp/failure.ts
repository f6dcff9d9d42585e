/** Why a server could not be reached, or a request failed. */
export class ServerFailure extends Error {
  /**
   * `login`: the user must log in. `stale`: the server turned the request away unread, and a new connection may do.
   * `version`: it takes no handshake of the old kind. `refused`: it said no. `unknown`: nobody knows how far the request got.
   */
  readonly kind: "login" | "stale" | "version" | "refused" | "unknown";

  constructor(message: string, kind: ServerFailure["kind"] = "unknown") {
    super(message);
    this.kind = kind;
  }
}
