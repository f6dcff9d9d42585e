const DIFF = `-pusbwzMRW -U? -SG= --patch --no-patch --unified --stat --numstat --shortstat --summary --name-only
  --name-status --raw --check --quiet --exit-code --color --no-color --word-diff --color-words --ignore-all-space
  --ignore-space-change --ignore-blank-lines --no-renames --find-renames --diff-filter= --minimal --patience
  --histogram --no-ext-diff --no-textconv --no-prefix --function-context --compact-summary --dirstat`;

const HISTORY = `-#iE -n= --max-count= --skip= --since= --after= --until= --before= --author= --committer= --grep=
  --all --branches --tags --remotes --merges --no-merges --first-parent --reverse --topo-order --date-order --not
  --left-right --cherry-pick --ancestry-path --oneline --format --pretty --date= --abbrev --abbrev-commit --decorate
  --no-decorate --graph --parents --regexp-ignore-case --all-match --invert-grep --no-show-signature
  --relative-date --full-history`;

const REFS = "--list --contains --no-contains --merged --no-merged --points-at= --sort= --format= --color --no-color";

export interface GitReader {
  flags: string;
  /** What its operands, joined by spaces, must match, unless it is given one of `listing`. Others would write. */
  operands?: RegExp;
  listing?: string[];
  /** The flags that keep it from running a repository's programs. */
  off?: string;
}

const LISTING = ["-l", "--list", "--contains", "--no-contains", "--merged", "--no-merged"];
const NO_DIFF_PROGRAMS = "--no-ext-diff --no-textconv";

export const GIT_READERS: ReadonlyMap<string, GitReader> = new Map(
  Object.entries<GitReader>({
    status: { flags: "-sbz -u? --short --branch --porcelain --long --untracked-files --ignored --show-stash" },
    diff: { flags: `${DIFF} --cached --staged --merge-base`, off: NO_DIFF_PROGRAMS },
    log: { flags: `${DIFF} ${HISTORY} --follow`, off: NO_DIFF_PROGRAMS },
    show: { flags: `${DIFF} ${HISTORY}`, off: NO_DIFF_PROGRAMS },
    blame: { flags: "-welnsfpt -L= --porcelain --line-porcelain --date= --show-email", off: "--no-textconv" },
    grep: {
      flags: `-#nilLcwvEFPIhHoq -eABC= --cached --line-number --ignore-case --count --name-only --files-with-matches
        --heading --break --color --no-color`,
    },
    shortlog: { flags: `${HISTORY.replace("-n=", "")} -sne --summary --numbered --email` },
    reflog: { flags: HISTORY, operands: /^(show( .*)?|HEAD|)$/ },
    stash: { flags: "--oneline --date=", operands: /^list$/ },
    branch: { flags: `${REFS} -arvl --all --remotes --verbose --show-current`, operands: /^$/, listing: LISTING },
    tag: { flags: `${REFS} -l -n?`, operands: /^$/, listing: LISTING },
    remote: { flags: "-v --verbose", operands: /^(get-url \S+|)$/ },
    worktree: { flags: "--porcelain", operands: /^list$/ },
    config: { flags: "--get --local --global", operands: /^(user|core|branch|remote|init|pull|push)\.\S+$/ },
    describe: { flags: "--tags --always --long --all --abbrev --exact-match --contains --match=" },
    "rev-parse": {
      flags: `-q --quiet --verify --short --abbrev-ref --symbolic-full-name --show-toplevel --show-prefix --git-dir
        --git-common-dir --is-inside-work-tree`,
    },
    "rev-list": { flags: `${HISTORY} --count` },
    "merge-base": { flags: "-a --all --is-ancestor --fork-point" },
    "ls-files": {
      flags:
        "-cdmoistuz --cached --deleted --modified --others --ignored --stage --exclude-standard --error-unmatch --full-name",
    },
    "ls-tree": { flags: "-rdtlz --name-only --long --full-tree" },
    "symbolic-ref": { flags: "-q --quiet --short", operands: /^\S+$/ },
    "show-ref": { flags: "--heads --tags --verify" },
    "for-each-ref": { flags: `${REFS} --count=` },
    "check-ignore": { flags: "-vq --verbose" },
  }),
);
