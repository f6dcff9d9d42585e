import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import type { ChatRecord, Fields } from "../chat-service.ts";

export interface FakeGateway {
  /** Settable. `refuseWith` is a close code that every IDENTIFY meets. */
  state: { heartbeatMs: number; acksHeartbeats: boolean; refuseWith?: number; sessionsLeft: number };
  counts: { identifies: number; resumes: number; heartbeats: number };
  /** The codes that the bot closed its connections with. */
  closeCodes: number[];
  readonly isConnected: boolean;
  /** Ends every connection: with a close code, or else by cutting it. */
  disconnect(code?: number): void;
  /** So that no resume succeeds. */
  forgetSessions(): void;
}

interface Session {
  events: string[];
  socket?: WebSocket;
}

const [DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK] = [0, 1, 2, 6, 9, 10, 11];
const DIRECT_MESSAGES = 1 << 12;
/** Members, presences and message content. */
const PRIVILEGED = (1 << 1) | (1 << 8) | (1 << 15);

/** Sessions keep their events, and a resume replays those after its sequence number. */
export function startGateway(
  server: Server,
  url: string,
  token: string,
  record: ChatRecord,
): { gateway: FakeGateway; dispatch(name: string, data: Fields): void } {
  const sockets = new WebSocketServer({ server });
  const sessions = new Map<string, Session>();
  const state: FakeGateway["state"] = { heartbeatMs: 41_250, acksHeartbeats: true, sessionsLeft: 1000 };
  const counts = { identifies: 0, resumes: 0, heartbeats: 0 };
  const closeCodes: number[] = [];
  const ending = new Set<WebSocket>();

  function emit(session: Session, t: string, d: Fields): void {
    const event = JSON.stringify({ op: DISPATCH, s: session.events.length + 1, t, d });
    session.events.push(event);
    session.socket?.send(event);
  }

  function end(socket: WebSocket, code?: number): void {
    ending.add(socket);
    for (const session of sessions.values()) if (session.socket === socket) session.socket = undefined;
    if (code) socket.close(code);
    else socket.terminate();
  }

  function identify(socket: WebSocket, { token: given, intents }: Fields): void {
    const id = `session-${++counts.identifies}`;
    state.sessionsLeft--;
    const refusal = given !== token ? 4004 : Number(intents) & PRIVILEGED ? 4014 : state.refuseWith;
    if (refusal) {
      end(socket, refusal);
      return;
    }
    if (!(Number(intents) & DIRECT_MESSAGES)) record.violations.push("direct messages were not asked for");
    const session = { events: [], socket };
    sessions.set(id, session);
    emit(session, "READY", { session_id: id, resume_gateway_url: `${url}/resume` });
  }

  function resume(socket: WebSocket, { token: given, session_id: id, seq }: Fields): void {
    const session = sessions.get(String(id));
    if (given !== token || !session) {
      socket.send(JSON.stringify({ op: INVALID_SESSION, d: false }));
      return;
    }
    counts.resumes++;
    session.socket = socket;
    for (const event of session.events.slice(Number(seq))) socket.send(event);
    emit(session, "RESUMED", {});
  }

  sockets.on("connection", (socket, request) => {
    const address = new URL(request.url ?? "", url);
    if (address.searchParams.get("v") !== "10") record.violations.push("the gateway's version is not 10");
    socket.on("error", () => {});
    socket.on("message", (bytes) => {
      if (Buffer.byteLength(String(bytes)) > 4096) record.violations.push("a gateway event is over 4,096 bytes");
      const { op, d } = JSON.parse(String(bytes)) as { op: number; d: Fields };
      if (op === HEARTBEAT) {
        counts.heartbeats++;
        if (state.acksHeartbeats) socket.send(JSON.stringify({ op: ACK }));
      } else if (op === IDENTIFY) identify(socket, d);
      else if (op === RESUME && address.pathname === "/resume") resume(socket, d);
      else record.violations.push(`opcode ${op} was sent to ${address.pathname}`);
      record.changed();
    });
    socket.on("close", (code) => {
      if (!ending.delete(socket)) closeCodes.push(code);
      for (const [id, session] of sessions) {
        if (session.socket !== socket) continue;
        session.socket = undefined;
        if (code === 1000 || code === 1001) sessions.delete(id);
      }
      record.changed();
    });
    socket.send(JSON.stringify({ op: HELLO, d: { heartbeat_interval: state.heartbeatMs } }));
  });

  return {
    gateway: {
      ...{ state, counts, closeCodes },
      get isConnected() {
        return [...sessions.values()].some(({ socket }) => socket);
      },
      disconnect(code) {
        for (const socket of sockets.clients) end(socket, code);
      },
      forgetSessions: () => sessions.clear(),
    },
    dispatch(name, data) {
      for (const session of sessions.values()) emit(session, name, data);
    },
  };
}
