export type { Mailbox, StoredMail } from "./dovecot.ts";
export { labelsOf } from "./gmail.ts";
export { MAIL_PASSWORD, type TestMail } from "./message.ts";
export * from "./proxy.ts";
export * from "./servers.ts";
export type { SentMail } from "./smtp.ts";
