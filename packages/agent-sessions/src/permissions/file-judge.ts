import { byCheck, byMode, byRule, type Finding, firm } from "./findings.ts";
import type { PermissionMode } from "./modes.ts";
import { exactPath } from "./path-pattern.ts";
import { kindAt, realTarget } from "./paths.ts";
import type { Access, Rule } from "./rule.ts";
import type { PathRule, RuleBook } from "./rule-book.ts";
import type { Territory } from "./territory.ts";
import { filesBelow, type Reach } from "./walk.ts";

export interface Read extends Reach {
  path: string;
  /** Whether it shows names alone, one file, or every file below. */
  depth: "names" | "file" | "tree";
}

export interface Write {
  path: string;
  /** It removes or moves all that is below, too. */
  isTree?: boolean;
}

/** How far a rule for the call itself, such as `Bash(cat *)` or `Bash(cat .env)`, vouches for the files it touches. */
export type Cover = "none" | "broad" | "exact";

/** Their key files are test data or trust stores, and they are too large to look through each time. */
const VENDORED = new Set([".git", "node_modules", "site-packages"]);

/** Judges what one call does to files. */
export class FileJudge {
  readonly #book: RuleBook;
  readonly #territory: Territory;
  readonly #toolName: string;
  readonly #mode: PermissionMode;

  constructor(book: RuleBook, territory: Territory, toolName: string, mode: PermissionMode) {
    this.#book = book;
    this.#territory = territory;
    this.#toolName = toolName;
    this.#mode = mode;
  }

  async read(read: Read, cover: Cover): Promise<Finding[]> {
    const { path, depth } = read;
    const target = await realTarget(path);
    const names = [...new Set([path, target])];
    const isFolder = kindAt(target) === "folder";
    const shown = this.#territory.show(path);
    // A file's name and size are not what a rule protects.
    const rule = depth === "names" && !isFolder ? undefined : this.#book.restriction("read", names);
    if (rule?.behavior === "deny") return [byRule(rule, `reading ${shown}`)];

    const findings = rule ? [byRule(rule, `reading ${shown}`)] : [];
    if (depth !== "names" && cover !== "exact" && !isFolder && this.#isGuarded(names)) {
      const finding = byCheck("secrets", "ask", `${shown} may hold secrets`);
      findings.push({ ...finding, always: this.#rulesFor("Read", names) });
    } else findings.push(...this.#readPlace(names, target, cover, isFolder));
    if (depth === "tree" && isFolder) findings.push(...(await this.#readTree(target, read, cover)));
    return findings;
  }

  /** For files that a call shows without naming them. They are asked about, as the call may be meant for others. */
  reached(files: string[], cover: Cover): Finding[] {
    const restrictions = this.#book.restrictions("read");
    for (const rule of restrictions) {
      const file = files.find(rule.covers);
      if (file) return [mayReach(rule, this.#territory.show(file))];
    }
    const secret = cover === "exact" ? undefined : files.find((file) => this.#isGuarded([file]));
    if (!secret) return [];
    return [byCheck("secrets", "ask", `it can reach ${this.#territory.show(secret)}, which may hold secrets`)];
  }

  /** For a call whose files cannot be known beforehand. */
  unseen(access: Access): Finding[] {
    const [rule] = this.#book.restrictions(access);
    return rule ? [mayReach(rule, "files that cannot be listed beforehand")] : [];
  }

  isWithheld(names: string[]): boolean {
    return this.#book.restriction("read", names) !== undefined || this.#isGuarded(names);
  }

  async write({ path, isTree }: Write, cover: Cover): Promise<Finding[]> {
    const target = await realTarget(path);
    const names = [...new Set([path, target])];
    const shown = this.#territory.show(path);
    const rule = this.#book.restriction("edit", names);
    const findings = rule ? [byRule(rule, `changing ${shown}`)] : [];
    if (this.#mode === "plan") return [...findings, byMode("plan", "deny", "plan mode allows no edits")];

    if (isTree && kindAt(target) === "folder") findings.push(...(await this.#writeTree(target)));
    if (names.some((name) => this.#territory.isProtected(name)) || (isTree && this.#territory.holdsSettings(target))) {
      const reason = `${this.#territory.show(target)} is protected: it can run code or change settings`;
      return [...findings, firm(byCheck("protected paths", "ask", reason))];
    }
    if (cover !== "none") return findings;
    const grant = this.#grant("edit", names);
    if (grant) return [...findings, byRule(grant, `changing ${shown}`)];
    const always = kindAt(target) === "folder" ? undefined : this.#rulesFor("Edit", names);
    if (!this.#territory.isWorking(target)) return [...findings, { ...outside(target), always }];
    if (this.#mode === "acceptEdits") {
      return [...findings, byMode(this.#mode, "allow", "edits in the working directories are accepted")];
    }
    return [...findings, { ...byMode(this.#mode, "ask", `it changes ${shown}`), isPlainEdit: true, always }];
  }

  #readPlace(names: string[], target: string, cover: Cover, isFolder: boolean): Finding[] {
    if (cover !== "none" || this.#territory.isWorking(target) || this.#territory.isOutput(target)) return [];
    const grant = this.#grant("read", names);
    if (grant) return [byRule(grant, `reading ${target}`)];
    // A rule for a folder covers all below it, which for one that holds the project or the home is not narrow.
    const isWide = isFolder && this.#territory.isWide(target);
    return [{ ...outside(target), always: isWide ? undefined : this.#rulesFor("Read", names) }];
  }

  async #readTree(folder: string, reach: Reach, cover: Cover): Promise<Finding[]> {
    const hasRules = this.#book.restrictions("read").length > 0;
    const { files, isComplete } = await filesBelow(folder, {
      followsLinks: reach.followsLinks,
      skips: (name, isFolder) => (!hasRules && VENDORED.has(name)) || (reach.skips?.(name, isFolder) ?? false),
    });
    const findings = this.reached(files, cover);
    if (reach.followsLinks && this.#territory.isWorking(folder)) {
      const stray = files.find((file) => this.#readPlace([file], file, cover, false)[0]?.verdict === "ask");
      if (stray) findings.push(outside(stray));
    }
    if (isComplete) return findings;
    const tooLarge = byCheck("secrets", "ask", `${this.#territory.show(folder)} is too large to check for secrets`);
    return [...findings, ...this.unseen("read"), ...(cover === "exact" ? [] : [tooLarge])];
  }

  async #writeTree(folder: string): Promise<Finding[]> {
    const restrictions = this.#book.restrictions("edit");
    if (restrictions.length === 0) return [];
    const { files, isComplete } = await filesBelow(folder, {});
    return restrictions.flatMap((rule) => {
      const file = files.find(rule.covers);
      if (file) return [mayReach(rule, this.#territory.show(file))];
      return isComplete ? [] : [mayReach(rule, "more files than can be checked")];
    });
  }

  /** A secret stays guarded until an allow rule that itself speaks of a secret covers it. */
  #isGuarded(names: string[]): boolean {
    return names.some(
      (name) =>
        this.#territory.isSecret(name) &&
        !this.#book
          .grants("read", this.#toolName)
          .some((rule) => rule.covers(name) && this.#territory.isSecret(rule.outline)),
    );
  }

  /** A link is allowed only if its target is, too. */
  #grant(access: Access, names: string[]): PathRule | undefined {
    const grants = this.#book.grants(access, this.#toolName);
    const found = names.map((name) => grants.find((rule) => rule.covers(name)));
    return found.every(Boolean) ? found[0] : undefined;
  }

  #rulesFor(tool: "Read" | "Edit", names: string[]): string[] {
    return names.map((name) => `${tool}(${exactPath(name, this.#territory)})`);
  }
}

function outside(path: string): Finding {
  return byCheck("working directories", "ask", `${path} is outside the working directories`);
}

function mayReach(rule: Rule, what: string): Finding {
  const reason = `it can reach ${what}, and the rule ${rule.text} applies`;
  return firm({ ...byRule(rule, what), verdict: "ask", reason }, true);
}
