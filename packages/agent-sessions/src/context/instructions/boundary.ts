import { existsSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { isInside } from "@haru/agent-core";
import { foldersDownTo, isMarkdown } from "./paths.ts";

const SECRET_NAMES: RegExp[] = [
  /^\.(git|hg|svn|ssh|gnupg|aws|azure|kube|docker)$/i,
  /^\.env(rc)?($|[._-])|\.env$|^\.dev\.vars$/i,
  /^\.(npmrc|netrc|pypirc|pgpass|git-credentials)$/i,
  /^id_(rsa|dsa|ecdsa|ed25519)|\.(pem|key|p8|p12|pfx|ppk|jks|keystore|tfstate|tfvars)$/i,
  /^\.?(credentials|secrets?)\.(json|ya?ml|toml)$|^settings\.local\.json$/i,
];
const SECRET = "it may hold secrets";

/** Decides what the files of an untrusted folder may pull in through imports and links. Paths are real paths. */
export class Boundary {
  /** The git root, or else the working directory. */
  readonly root: string;
  readonly #home: string;

  constructor(cwd: string, home: string) {
    this.#home = home;
    // A repository of dotfiles does not make the whole home folder one project.
    const isGitRoot = (folder: string): boolean => !isInside(folder, home) && existsSync(join(folder, ".git"));
    this.root = foldersDownTo(cwd).findLast(isGitRoot) ?? cwd;
  }

  isInProject(real: string): boolean {
    return isInside(this.root, real) && !isInside(this.root, this.#home);
  }

  /** Why instructions found in `owner` may not open `path`, which leads to `real`; undefined if they may. */
  refusal(owner: string, path: string, real: string, kind: "file" | "folder"): string | undefined {
    const inProject = this.isInProject(real);
    if (!inProject && !this.#outerFolderReaches(owner, real, kind)) return "it leads outside the project";
    const names = [basename(path), ...relative(inProject ? this.root : owner, real).split(sep)];
    return names.some((name) => SECRET_NAMES.some((pattern) => pattern.test(name))) ? SECRET : undefined;
  }

  /** Keys go by any name. */
  contentRefusal(real: string, text: string): string | undefined {
    return !isMarkdown(real) && /-----BEGIN [A-Z ]*PRIVATE KEY/.test(text) ? SECRET : undefined;
  }

  /** A folder above the project reaches only its own Markdown; one that holds the home folder, less still. */
  #outerFolderReaches(owner: string, real: string, kind: "file" | "folder"): boolean {
    if (this.isInProject(owner) || !isInside(owner, real) || (kind === "file" && !isMarkdown(real))) return false;
    if (!isInside(owner, this.#home)) return true;
    const [first = "", ...rest] = relative(owner, real).split(sep);
    return /^\.(claude|agents)$/i.test(first) || (kind === "file" && rest.length === 0);
  }
}
