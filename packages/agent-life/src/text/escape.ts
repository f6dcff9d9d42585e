/** For a regular expression that is to match just this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** For text that is quoted inside a reminder, and must not be able to close it. */
export function escapeReminderTags(text: string): string {
  return text.replace(/<(?=\s*\/?\s*system-reminder)/gi, "&lt;");
}

export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
