export interface Reader {
  /** The flags with which it changes nothing, runs nothing and opens no file but its operands. */
  flags: string;
  /** What it shows of its operands: nothing of the disk, their names and sizes, or their contents. */
  shows: "text" | "names" | "file";
}

const text = (flags = ""): Reader => ({ flags, shows: "text" });
const names = (flags: string): Reader => ({ flags, shows: "names" });
const file = (flags: string): Reader => ({ flags, shows: "file" });

const HEAD = "-#qvz -nc= --lines= --bytes= --quiet --verbose";
const SUM = file("-btz -a= --tag");
const GREP = file(`-#EFGPiywxvclLoqsbHhnTZzaIrRU -emABC= --regexp= --max-count= --context= --after-context=
  --before-context= --include= --exclude= --exclude-dir= --binary-files= --color --colour --recursive --ignore-case
  --line-number --count --invert-match --word-regexp --line-regexp --fixed-strings --extended-regexp --perl-regexp
  --only-matching --quiet --files-with-matches --files-without-match --no-filename --with-filename --no-messages
  --null --text --line-buffered --dereference-recursive`);

/** The flags that choose which files ripgrep visits. */
export const RIPGREP_FILTERS = `-u. -gtTd= --glob= --iglob= --type= --type-not= --max-depth= --max-filesize= --hidden
  --no-ignore --no-ignore-vcs --unrestricted`;

export const READERS: ReadonlyMap<string, Reader> = new Map(
  Object.entries({
    ":": text(),
    true: text(),
    false: text(),
    exit: text(),
    echo: text(),
    printf: text(),
    sleep: text(),
    seq: text("-#w -s="),
    pwd: text("-LP"),
    set: text("-eux -o="),
    date: text("-uR -I? -d= --utc --date= --iso-8601"),
    uname: text("-amnoprsv"),
    whoami: text(),
    id: text("-ugGn"),
    nproc: text(),
    which: text("-as"),
    type: text("-aptP"),
    command: text("-vV"),
    basename: text("-a -s="),
    dirname: text(),
    tr: text("-cCdst"),
    df: text("-hHkPTi"),
    test: names("-defhLnrswxz"),
    "[": names("-defhLnrswxz"),
    cd: names("-LP"),
    ls: names(`-#1aAbBcCdFfgGhHiklmnopqQrRsStuUvxX --all --almost-all --color --human-readable --recursive --reverse
      --directory --classify --group-directories-first --full-time --sort= --time-style= --ignore=`),
    tree: names("-adfiFhpsugDCnrt -LIP= --dirsfirst --gitignore --noreport --prune --du"),
    stat: names("-Ltfx -c= --format= --printf= --dereference --terse"),
    du: names("-achkmsbx -d= --max-depth= --summarize --human-readable --apparent-size --total --exclude="),
    file: names("-biLh --brief --mime --mime-type --mime-encoding"),
    realpath: names("-emsq --relative-to="),
    readlink: names("-femn"),
    wc: file("-clmwL --lines --words --bytes --chars"),
    cat: file("-AbeEnstTuv --number --show-all"),
    head: file(HEAD),
    tail: file(`${HEAD} -fFr --follow`),
    nl: file("-bnswvi="),
    tac: file(""),
    rev: file(""),
    sort: file("-bdfghiMnrRsuVzcC -kt= --key= --field-separator= --reverse --unique --numeric-sort --version-sort"),
    uniq: file("-cdDiuz -fsw= --count --repeated --unique --ignore-case"),
    cut: file("-nsz -bcdf= --fields= --delimiter= --characters= --complement --output-delimiter="),
    paste: file("-s -d="),
    comm: file("-#"),
    cmp: file("-bls"),
    column: file("-tx -sc="),
    fold: file("-sb -w="),
    od: file("-bcdox -AtNj="),
    hexdump: file("-Ccv -ns="),
    xxd: file("-p -lscg="),
    awk: file("-F="),
    strings: file("-a -n="),
    diff: file(`-#abBciNpqrstuwyZ -UCWx= --unified --context --brief --recursive --new-file --color --side-by-side
      --ignore-all-space --ignore-space-change --strip-trailing-cr --suppress-common-lines --exclude=`),
    md5sum: SUM,
    sha1sum: SUM,
    sha256sum: SUM,
    shasum: SUM,
    jq: file("-acCejMnrRsS --raw-output --compact-output --slurp --sort-keys --tab --indent="),
    sed: file("-nErsuz -e= --quiet --silent --regexp-extended --expression="),
    grep: GREP,
    egrep: GREP,
    fgrep: GREP,
    rg: file(`${RIPGREP_FILTERS} -FPiSswxvcloqbHInNUap0 -emABCMr= --regexp= --max-count= --context= --after-context=
      --before-context= --max-columns= --replace= --color= --sort= --files --files-with-matches --files-without-match
      --count --count-matches --ignore-case --smart-case --case-sensitive --line-number --no-line-number --column
      --heading --no-heading --no-filename --with-filename --fixed-strings --word-regexp --invert-match --multiline
      --multiline-dotall --only-matching --pcre2 --json --stats --trim --vimgrep --quiet --no-messages --null --text`),
  }),
);
