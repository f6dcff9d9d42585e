import type { FileJudge } from "./file-judge.ts";
import type { Finding } from "./findings.ts";
import type { RuleBook } from "./rule-book.ts";
import type { Permission } from "./types.ts";

/** A call that has been looked into once, and can be judged under any rules. */
export interface Case extends Pick<Permission, "isReadOnly" | "hardenedInput"> {
  findings(book: RuleBook, files: FileJudge): Promise<Finding[]>;
}
