const SECRET_FILES = [
  /\/\.env(?!.*[._-](?:example|sample|template|dist)$)(?:rc|[._-][^/]*)?$/,
  /[^/](?<!example|sample|template)\.env$/,
  /\/\.dev\.vars$/,
  // It holds the headers and variables of local MCP servers.
  /\/\.haru\/settings\.local\.json$/,
  // haru's own environment holds the keys that are kept from commands.
  /^\/proc\/.*\/environ$/,
  /\/id_(?:rsa|dsa|ecdsa|ed25519)[^/.]*$/,
  /\.(?:pem|key|p12|pfx|jks|keystore|ppk)$/,
  /\/\.(?:netrc|pgpass|pypirc|git-credentials|credentials\.json|claude\.json)$/,
  /\/\.(?:ssh|aws|gnupg|kube|docker\/config\.json|config\/gh|config\/gcloud)(?:\/|$)/,
];

const SECRET = new RegExp(SECRET_FILES.map(({ source }) => source).join("|"), "i");

/** Whether a file at this absolute path usually holds keys or passwords. */
export function looksSecret(path: string): boolean {
  return SECRET.test(path);
}
